import { childrenOf, mentions, type Expression } from '../../formula/expression';
import type { Shape } from './problem';

/** A sine or cosine with a parameter in its angle. */
export function isWave(node: Expression, parameters: string[]): boolean {
  return node.kind === 'call' && (node.name === 'sin' || node.name === 'cos') && mentions(node, parameters);
}

/** The angle of each wave in the formula. */
export function anglesOf({ expression, parameters }: Shape): Expression[] {
  const within = (node: Expression): Expression[] =>
    isWave(node, parameters) ? childrenOf(node) : childrenOf(node).flatMap(within);
  return within(expression);
}

export function hasWave(shape: Shape): boolean {
  return anglesOf(shape).length > 0;
}
