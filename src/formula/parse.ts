import { refuse, type Refusal } from '../protocol/result';
import { call, constant, either, negate } from './algebra';
import type { Expression } from './expression';
import { COMPARISONS, FUNCTION_NAMES, functionNamed, type Operator } from './functions';
import { tokenize, type Token } from './tokens';

export const LONGEST_FORMULA = 1000;
export const DEEPEST_FORMULA = 40;

export interface Formula {
  /** As typed, without a leading `y =`. */
  text: string;
  expression: Expression;
  /** Every use of a name, in order. */
  names: Token[];
}

/** Reads arithmetic in the usual precedence: `^` binds tighter than a minus sign, and to the right. In a condition, `=` compares. */
export function parseFormula(
  text: string,
  subject: string = 'The formula',
  isCondition: boolean = false,
): Formula | Refusal {
  try {
    if (text.length > LONGEST_FORMULA) {
      throw new Mistake(LONGEST_FORMULA + 1, `it may have at most ${LONGEST_FORMULA} characters.`);
    }
    const tokens = (isCondition ? withEquality : withoutLeftSide)(tokenize(text));
    const parser = new Parser(tokens);
    return { text: text.slice(tokens[0].position - 1).trim(), expression: parser.whole(), names: parser.names };
  } catch (error) {
    if (error instanceof Mistake) return refuseFormula(text, error.position, error.message, subject);
    throw error;
  }
}

export function refuseFormula(
  formula: string,
  position: number,
  reason: string,
  subject: string = 'The formula',
): Refusal {
  return refuse('formula', `${subject} has a mistake at character ${position}: ${reason}`, { formula, position });
}

class Mistake extends Error {
  constructor(
    readonly position: number,
    reason: string,
  ) {
    super(reason);
  }
}

/** Drops a leading `y =` or `f(x) =`. */
function withoutLeftSide(tokens: Token[]): Token[] {
  const shape = tokens
    .map(({ kind, text }) => (kind === 'name' || kind === 'column' ? 'n' : text === '==' ? '~' : text[0]))
    .join('');
  return tokens.slice(/^n(?:\(n(?:,n)*\))?=/.exec(shape)?.[0].length ?? 0);
}

function withEquality(tokens: Token[]): Token[] {
  return tokens.map((token) => (token.kind === 'sign' && token.text === '=' ? { ...token, text: '==' } : token));
}

const [NOT, COMPARISON, PRODUCT] = [3, 4, 6];
const BINDING = new Map<string, number>([
  ['or', 1],
  ['and', 2],
  ...COMPARISONS.map((sign) => [sign, COMPARISON] as const),
  ['+', 5],
  ['-', 5],
  ['*', PRODUCT],
  ['/', PRODUCT],
  ['^', 7],
]);

/** Functions whose names are also good names for a parameter or a column. */
const COMMON_WORDS = ['gamma', 'diff'];

/** A Pratt parser. */
class Parser {
  readonly names: Token[] = [];
  private next = 0;
  private depth = 0;

  constructor(private readonly tokens: Token[]) {}

  whole(): Expression {
    const expression = this.expression(0);
    if (this.token.kind !== 'end') throw unexpected(this.token);
    return expression;
  }

  private get token(): Token {
    return this.tokens[this.next];
  }

  private takes(sign: string): boolean {
    const found = this.token.kind === 'sign' && this.token.text === sign;
    if (found) this.next++;
    return found;
  }

  /** Reads on while the operators bind tighter than `floor`. */
  private expression(floor: number): Expression {
    if (++this.depth > DEEPEST_FORMULA) {
      throw new Mistake(this.token.position, `it may be nested at most ${DEEPEST_FORMULA} levels deep.`);
    }
    let left = this.operand();
    if (this.token.kind === 'power') left = { kind: '^', left, right: numberOf(this.tokens[this.next++]) };
    for (let compared: Expression | undefined; ['sign', 'name'].includes(this.token.kind);) {
      const kind = this.token.text as Operator;
      const binding = BINDING.get(kind) ?? 0;
      if (binding <= floor) break;
      this.next++;
      const right = this.expression(kind === '^' ? PRODUCT : binding);
      // 1 < x < 2 is 1 < x and x < 2.
      left =
        compared && binding === COMPARISON
          ? { kind: 'and', left, right: { kind, left: compared, right } }
          : { kind, left, right };
      compared = binding === COMPARISON ? right : undefined;
    }
    this.depth--;
    return left;
  }

  private operand(): Expression {
    const { token } = this;
    if (this.takes('-')) return negate(this.expression(PRODUCT));
    if (this.takes('+')) return this.expression(PRODUCT);
    if (this.takes('(')) return this.bracketed(token);
    if (token.kind === 'end') throw new Mistake(token.position, 'it ends where a number or a name should follow.');
    if (token.kind === 'sign' || token.kind === 'power') {
      throw new Mistake(token.position, adviceOn(token) ?? `a number or a name should come before “${token.typed}”.`);
    }
    this.next++;
    if (token.kind === 'text') return { kind: 'text', text: token.text };
    if (token.kind === 'name' && token.text === 'not') return call('not', this.expression(NOT));
    return token.kind === 'number' ? numberOf(token) : this.nameOrCall(token);
  }

  private nameOrCall(token: Token): Expression {
    const name = token.kind === 'name' ? functionNamed(token.text) : undefined;
    const opening = this.token;
    if (this.takes('(')) {
      if (name) return call(name, this.bracketed(opening));
      if (['min', 'max', 'if'].includes(token.typed)) return this.severalArguments(token, opening);
      throw new Mistake(token.position, notAFunction(token.typed));
    }
    if (name && !COMMON_WORDS.includes(name))
      throw new Mistake(token.position, `“${token.text}” is a function, so write ${token.text}(…).`);
    this.names.push(token);
    return { kind: 'name', name: token.text };
  }

  private severalArguments({ text, position }: Token, opening: Token): Expression {
    const given = [this.expression(0)];
    while (this.takes(',')) given.push(this.expression(0));
    this.close(opening);
    if (text === 'if' && given.length === 3) return either(given[0], given[1], given[2]);
    if (text !== 'if' && given.length > 1)
      return given.reduce((left, right) => ({ kind: text as Operator, left, right }));
    throw new Mistake(position, `write ${text === 'if' ? 'if(condition, a, b)' : `${text}(a, b)`}.`);
  }

  private bracketed(opening: Token): Expression {
    const inner = this.expression(0);
    this.close(opening);
    return inner;
  }

  private close(opening: Token): void {
    if (this.takes(')')) return;
    throw this.token.kind === 'end'
      ? new Mistake(opening.position, 'this “(” is never closed.')
      : unexpected(this.token);
  }
}

function numberOf({ text, typed, position }: Token): Expression {
  if (!Number.isFinite(Number(text))) throw new Mistake(position, `the number ${typed} is too large.`);
  return constant(Number(text));
}

/** A token that stands where an operator should. */
function unexpected(token: Token): Mistake {
  if (token.typed === ')') return new Mistake(token.position, 'this “)” closes nothing.');
  return new Mistake(token.position, adviceOn(token) ?? `a sign such as * is missing before “${token.typed}”.`);
}

function adviceOn({ kind, text }: Token): string | undefined {
  if (kind !== 'sign' || '()'.includes(text) || BINDING.has(text)) return undefined;
  if (text === ',') return 'write decimals with a point, and give a function one argument.';
  if (`"'`.includes(text)) return 'text needs a quote at each end.';
  if (text === '`') return 'a column’s name needs a backtick at each end.';
  if (text === '=') return 'write only what stands to the right of “=”.';
  if ('[]{}'.includes(text)) return 'use round brackets.';
  return `“${text}” has no meaning here. If it is part of a column’s name, put that name in backticks.`;
}

function notAFunction(name: string): string {
  if (functionNamed(name.toLowerCase())) return `write “${name}” as ${name.toLowerCase()}.`;
  const known = FUNCTION_NAMES.join(', ');
  return `“${name}” is not a function. To multiply, write ${name}*(…). The functions are ${known}.`;
}
