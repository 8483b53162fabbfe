import { refuse, type Refusal } from '../result/result';
import { constant, negate } from './algebra';
import type { Expression, Operator } from './expression';
import { functionNamed, FUNCTIONS } from './functions';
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

/** Reads arithmetic in the usual precedence: `^` binds tighter than a minus sign, and to the right. */
export function parseFormula(text: string, subject: string = 'The formula'): Formula | Refusal {
  try {
    if (text.length > LONGEST_FORMULA) {
      throw new Mistake(LONGEST_FORMULA + 1, `it may have at most ${LONGEST_FORMULA} characters.`);
    }
    const tokens = withoutLeftSide(tokenize(text));
    const parser = new Parser(tokens);
    return { text: text.slice(tokens[0].position - 1).trim(), expression: parser.whole(), names: parser.names };
  } catch (error) {
    if (error instanceof Mistake) return refuseFormula(error.position, error.message, subject);
    throw error;
  }
}

export function refuseFormula(position: number, reason: string, subject: string = 'The formula'): Refusal {
  return refuse('formula', `${subject} has a mistake at character ${position}: ${reason}`, { position });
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
  const shape = tokens.map(({ kind, text }) => (kind === 'name' || kind === 'column' ? 'n' : text[0])).join('');
  return tokens.slice(/^n(?:\(n(?:,n)*\))?=/.exec(shape)?.[0].length ?? 0);
}

const BINDING = { '+': 1, '-': 1, '*': 2, '/': 2, '^': 3 };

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
    while (this.token.kind === 'sign' && this.token.text in BINDING) {
      const kind = this.token.text as Operator;
      if (BINDING[kind] <= floor) break;
      this.next++;
      left = { kind, left, right: this.expression(kind === '^' ? BINDING['*'] : BINDING[kind]) };
    }
    this.depth--;
    return left;
  }

  private operand(): Expression {
    const { token } = this;
    if (this.takes('-')) return negate(this.expression(BINDING['*']));
    if (this.takes('+')) return this.expression(BINDING['*']);
    if (this.takes('(')) return this.bracketed(token);
    if (token.kind === 'end') throw new Mistake(token.position, 'it ends where a number or a name should follow.');
    if (token.kind === 'sign' || token.kind === 'power') {
      throw new Mistake(token.position, adviceOn(token) ?? `a number or a name should come before “${token.typed}”.`);
    }
    this.next++;
    return token.kind === 'number' ? numberOf(token) : this.nameOrCall(token);
  }

  private nameOrCall(token: Token): Expression {
    const name = token.kind === 'name' ? functionNamed(token.text) : undefined;
    const opening = this.token;
    if (this.takes('(')) {
      if (!name) throw new Mistake(token.position, notAFunction(token.typed));
      return { kind: 'call', name, argument: this.bracketed(opening) };
    }
    if (name) throw new Mistake(token.position, `“${token.text}” is a function, so write ${token.text}(…).`);
    this.names.push(token);
    return { kind: 'name', name: token.text };
  }

  private bracketed(opening: Token): Expression {
    const inner = this.expression(0);
    if (this.takes(')')) return inner;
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
  if (kind !== 'sign' || '+-*/^()'.includes(text)) return undefined;
  if (text === ',') return 'write decimals with a point, and give a function one argument.';
  if (text === '`') return 'a column’s name needs a backtick at each end.';
  if (text === '=') return 'write only what stands to the right of “=”.';
  if ('[]{}'.includes(text)) return 'use round brackets.';
  return `“${text}” has no meaning here. If it is part of a column’s name, put that name in backticks.`;
}

function notAFunction(name: string): string {
  if (functionNamed(name.toLowerCase())) return `write “${name}” as ${name.toLowerCase()}.`;
  const known = Object.keys(FUNCTIONS).join(', ');
  return `“${name}” is not a function. To multiply, write ${name}*(…). The functions are ${known}.`;
}
