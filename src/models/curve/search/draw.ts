import {
  evaluate,
  factorsOf,
  mentions,
  namesIn,
  termsOf,
  type Expression,
  type Part,
} from '../../../formula/expression';
import { isWave } from '../features';
import type { Chance } from './chance';
import type { SearchRows } from './sample';

/** How large a part of the formula should come out. A `wave` is the exact growth of an angle over all the data. */
interface Target {
  size: number;
  measure: 'value' | 'change' | 'wave';
}

/**
 * Random values for parameters, such that every part of a formula matters somewhere in the data. It works from
 * the outside in: an exponent should change by about 1 between two rows, the terms of a sum should be alike in
 * size or cancel at some row, and an angle should turn at a frequency that the data holds. Each demand is passed
 * down through products and powers until a parameter can meet it, so the units of the data never matter.
 */
export class Draw {
  /** The row where the current term has its feature, and another one at the feature's width from it. */
  private anchor = 0;
  private other = 0;

  /** `values` holds the parameters that are already decided, and receives the rest. */
  constructor(
    private readonly values: Map<string, number>,
    private readonly parameters: string[],
    private readonly sample: SearchRows,
    private readonly chance: Chance,
  ) {}

  /** The terms of the whole formula are separate features, each of about the size of y. */
  formula(expression: Expression): void {
    for (const { node } of termsOf(expression)) {
      if (!this.isOpen(node)) continue;
      [this.anchor, this.other] = this.chance.rows();
      this.fill(node, { size: Math.abs(this.sample.y[this.other]), measure: 'value' });
    }
  }

  private fill(node: Expression, target?: Target): void {
    if (!this.isOpen(node)) return;
    if (node.kind === 'name') this.values.set(node.name, this.chance.sign() * (target?.size || this.chance.factor()));
    else if (node.kind === 'negate') this.fill(node.argument, target);
    else if (node.kind === 'call') this.call(node, target);
    else if (node.kind === '^') this.power(node.left, node.right, target);
    else if (node.kind === '*' || node.kind === '/') this.product(factorsOf(node), target);
    else if (node.kind === '+' || node.kind === '-') this.sum(termsOf(node), target);
    // The two sides of a comparison, or of min or max, matter where their difference is zero.
    else if ('left' in node) this.sum(termsOf({ ...node, kind: '-' }), target);
  }

  private call(node: Expression & { kind: 'call' }, target?: Target): void {
    if (node.name === 'abs') this.fill(node.argument, target);
    else if (node.name === 'sqrt') this.fill(node.argument, raised(target, 2));
    else if (!isWave(node, this.parameters) || !this.hasData(node)) this.fill(node.argument, this.about(1));
    else this.fill(node.argument, { size: 2 * Math.PI * this.chance.cycles(), measure: 'wave' });
  }

  private power(base: Expression, exponent: Expression, target?: Target): void {
    if (this.hasData(exponent)) {
      this.fill(exponent, this.about(1));
      const growth = (this.chance.sign() * this.chance.factor()) / this.sizeOf(exponent, 'change');
      this.fill(base, { size: Math.exp(growth), measure: 'value' });
    } else if (mentions(exponent, this.parameters)) {
      this.fill(exponent, { size: this.chance.factor(), measure: 'value' });
      this.fill(base, this.about(1));
    } else this.fill(base, raised(target, 1 / this.valueAt(exponent, 0)));
  }

  /** Factors that have a scale of their own go first, and the last of the others makes up the difference. */
  private product(factors: Part[], target?: Target): void {
    for (const { node } of factors) if (!this.isScalable(node)) this.fill(node);
    const last = factors.findLast(({ node }) => this.isOpen(node));
    for (const part of factors) if (part !== last) this.fill(part.node);
    if (!last || !target) return last && this.fill(last.node);
    const rest = factors.filter((part) => part !== last);
    const restAt = (row: number): number =>
      rest.reduce((product, { node, sign }) => product * this.valueAt(node, row) ** sign, 1);
    const size = this.measured(restAt, this.hasData(last.node) ? 'value' : target.measure);
    this.fill(last.node, raised({ ...target, size: target.size / size }, last.sign));
  }

  /** The first term sets the scale, unless some are known already, and the others are measured against it. */
  private sum(terms: Part[], target?: Target): void {
    const rank = ({ node }: Part): number => Number(!this.hasData(node)) + 2 * Number(this.isScalable(node));
    for (const { node, sign } of terms.toSorted((a, b) => rank(a) - rank(b))) {
      if (!this.isOpen(node)) continue;
      const known = terms.filter((part) => !this.isOpen(part.node));
      const knownAt = (row: number): number =>
        known.reduce((sum, part) => sum + part.sign * this.valueAt(part.node, row), 0);
      const knownVaries = known.some((part) => this.hasData(part.node));
      if (known.length === 0 || (target?.measure === 'wave' && !knownVaries)) this.fill(node, target);
      else if (this.hasData(node) || !knownVaries) this.fill(node, this.about(Math.abs(knownAt(this.other))));
      else this.offset(node, (row) => -sign * knownAt(row));
    }
  }

  /** A constant beside a term that varies: it cancels that term at a row or beyond the data, or is of its size. */
  private offset(node: Expression, cancelling: (row: number) => number): void {
    const kind = this.chance.uniform();
    const [first, last] = [cancelling(0), cancelling(this.sample.rows - 1)];
    const beyond = (from: number, away: number): number => from + (from - away) * this.chance.factor();
    const [near, far] = [cancelling(this.anchor), cancelling(this.other)];
    // Just beside the row, where a formula such as sin(u)/u is still defined.
    let value = near + 1e-6 * (far - near);
    if (kind > 0.85 || Math.abs(near) <= 1e-5 * Math.abs(far)) value = -far * this.chance.factor();
    else if (kind > 0.7) value = kind > 0.75 ? beyond(first, last) : beyond(last, first);
    if (node.kind === 'name') this.values.set(node.name, value);
    else this.fill(node, { size: Math.abs(value), measure: 'value' });
  }

  private about(size: number): Target {
    return { size: size * this.chance.factor(), measure: this.chance.uniform() < 0.5 ? 'value' : 'change' };
  }

  private sizeOf(node: Expression, measure: Target['measure']): number {
    return this.measured((row) => this.valueAt(node, row), measure);
  }

  private measured(at: (row: number) => number, measure: Target['measure']): number {
    const [from, to] = measure === 'wave' ? [0, this.sample.rows - 1] : [this.anchor, this.other];
    return (measure !== 'value' && Math.abs(at(to) - at(from))) || Math.abs(at(to)) || 1;
  }

  /** Whether its undecided parameters can give the node any size without changing its shape. */
  private isScalable(node: Expression): boolean {
    if (node.kind === 'name' || node.kind === 'number' || node.kind === 'text') return this.isOpen(node);
    if (node.kind === 'negate') return this.isScalable(node.argument);
    if (node.kind === 'call') return (node.name === 'sqrt' || node.name === 'abs') && this.isScalable(node.argument);
    if (node.kind === '^') return !this.isOpen(node.right) && this.isScalable(node.left);
    const [left, right] = [this.isScalable(node.left), this.isScalable(node.right)];
    return node.kind === '+' || node.kind === '-' ? left && right : left || right;
  }

  private isOpen(node: Expression): boolean {
    for (const name of namesIn(node)) if (!this.values.has(name) && !this.sample.columns.has(name)) return true;
    return false;
  }

  private hasData(node: Expression): boolean {
    for (const name of namesIn(node)) if (this.sample.columns.has(name)) return true;
    return false;
  }

  private valueAt(node: Expression, row: number): number {
    return evaluate(node, (name) => this.values.get(name) ?? this.sample.columns.get(name)?.[row] ?? NaN);
  }
}

function raised(target: Target | undefined, exponent: number): Target | undefined {
  return target && { ...target, size: target.size ** exponent };
}
