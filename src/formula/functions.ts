import digamma from '@stdlib/math-base-special-digamma';
import erfc from '@stdlib/math-base-special-erfc';
import gamma from '@stdlib/math-base-special-gamma';
import lgamma from '@stdlib/math-base-special-gammaln';
import trigamma from '@stdlib/math-base-special-trigamma';

/** The functions of one argument. Angles are in radians. */
export const FUNCTIONS = {
  exp: Math.exp,
  ln: Math.log,
  log10: Math.log10,
  log2: Math.log2,
  sqrt: Math.sqrt,
  abs: Math.abs,
  sign: Math.sign,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  erf: (x: number): number => 1 - erfc(x),
  erfc: (x: number): number => erfc(x),
  gamma,
  lgamma,
  digamma,
  trigamma,
  not: (x: number): number => truth(x === 0, x),
  /** It needs the row before, so the preparing stage works it out. */
  diff: (): number => NaN,
};

/** A condition is 1 or 0, or NaN where a missing value leaves it open. */
export const OPERATORS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '^': (a, b) => a ** b,
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  '<': (a, b) => truth(a < b, a, b),
  '<=': (a, b) => truth(a <= b, a, b),
  '>': (a, b) => truth(a > b, a, b),
  '>=': (a, b) => truth(a >= b, a, b),
  '==': (a, b) => truth(a === b, a, b),
  '!=': (a, b) => truth(a !== b, a, b),
  and: (a, b) => (a === 0 || b === 0 ? 0 : truth(true, a, b)),
  or: (a, b) => (a || b ? 1 : truth(false, a, b)),
  /** One branch of `if`: b where a holds, and 0 elsewhere even if b has no value there. */
  when: (a, b) => (a ? b : a),
} satisfies Record<string, (a: number, b: number) => number>;

export type Operator = keyof typeof OPERATORS;

export const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='];

function truth(holds: boolean, a: number, b: number = 0): number {
  return a !== a || b !== b ? NaN : +holds;
}

export type FunctionName = keyof typeof FUNCTIONS;

const ALIASES = new Map<string, FunctionName>([
  ['log', 'ln'],
  ['arcsin', 'asin'],
  ['arccos', 'acos'],
  ['arctan', 'atan'],
]);

export function functionNamed(name: string): FunctionName | undefined {
  return Object.hasOwn(FUNCTIONS, name) ? (name as FunctionName) : ALIASES.get(name);
}

/** What a user may call. */
export const FUNCTION_NAMES = [
  ...Object.keys(FUNCTIONS).filter((name) => !/^(di|tri)gamma|^not/.test(name)),
  'min',
  'max',
  'if',
];
