import { exponentials } from './exponential';
import { FUNCTIONS, OPERATORS, type FunctionName, type Operator } from './functions';

/** Fills the first `count` places of `out`. An operation with one operand ignores `b`. */
export type Kernel = (out: Float64Array, count: number, a: Float64Array, b: Float64Array) => void;

export type Operation = Operator | FunctionName | 'negate';

export function kernelOf(operation: Operation): Kernel {
  const apply: (a: number, b: number) => number =
    OPERATORS[operation as Operator] ?? FUNCTIONS[operation as FunctionName];
  return (
    OWN_LOOPS[operation] ??
    ((out, count, a, b) => {
      for (let i = 0; i < count; i++) out[i] = apply(a[i], b[i]);
    })
  );
}

/** A loop shared between operations would make a call for each element, so the common ones have their own. */
const OWN_LOOPS: Partial<Record<Operation, Kernel>> = {
  '+': (out, count, a, b) => {
    for (let i = 0; i < count; i++) out[i] = a[i] + b[i];
  },
  '-': (out, count, a, b) => {
    for (let i = 0; i < count; i++) out[i] = a[i] - b[i];
  },
  '*': (out, count, a, b) => {
    for (let i = 0; i < count; i++) out[i] = a[i] * b[i];
  },
  '/': (out, count, a, b) => {
    for (let i = 0; i < count; i++) out[i] = a[i] / b[i];
  },
  '^': (out, count, a, b) => {
    for (let i = 0; i < count; i++) out[i] = a[i] ** b[i];
  },
  '<': (out, count, a, b) => isBelow(out, count, a, b),
  '>': (out, count, a, b) => isBelow(out, count, b, a),
  negate: (out, count, a) => {
    for (let i = 0; i < count; i++) out[i] = -a[i];
  },
  exp: exponentials,
  ln: (out, count, a) => {
    for (let i = 0; i < count; i++) out[i] = Math.log(a[i]);
  },
  sqrt: (out, count, a) => {
    for (let i = 0; i < count; i++) out[i] = Math.sqrt(a[i]);
  },
  sin: (out, count, a) => {
    for (let i = 0; i < count; i++) out[i] = Math.sin(a[i]);
  },
  cos: (out, count, a) => {
    for (let i = 0; i < count; i++) out[i] = Math.cos(a[i]);
  },
};

function isBelow(out: Float64Array, count: number, a: Float64Array, b: Float64Array): void {
  for (let i = 0; i < count; i++) out[i] = a[i] !== a[i] || b[i] !== b[i] ? NaN : +(a[i] < b[i]);
}
