import erfc from '@stdlib/math-base-special-erfc';

/** The functions that a formula may call. Each takes one argument, and angles are in radians. */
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
};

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
