import { exponentials } from './exponential';
import { COMPARISONS, FUNCTIONS, OPERATORS, type FunctionName, type Operator } from './functions';

/** Fills the first `count` places of `out`. An operation with one operand ignores `b`. */
export type Kernel = (out: Float64Array, count: number, a: Float64Array, b: Float64Array) => void;

export type Operation = Operator | FunctionName | 'negate';

export function kernelOf(operation: Operation): Kernel {
  const apply: (a: number, b: number) => number =
    OPERATORS[operation as Operator] ?? FUNCTIONS[operation as FunctionName];
  if (COMPARISONS.includes(operation)) return byOrder(apply);
  if (operation === 'and' || operation === 'or') return byTruth(apply);
  return (
    OWN_LOOPS[operation] ??
    ((out, count, a, b) => {
      for (let i = 0; i < count; i++) out[i] = apply(a[i], b[i]);
    })
  );
}

/**
 * A loop shared between operations would make a call for each element, so the common ones have their own. The
 * cheapest take four at a time, since V8's checks on each turn of a loop cost as much as their arithmetic.
 */
const OWN_LOOPS: Partial<Record<Operation, Kernel>> = {
  '+': (out, count, a, b) => {
    let i = 0;
    for (; i + 3 < count; i += 4) {
      out[i] = a[i] + b[i];
      out[i + 1] = a[i + 1] + b[i + 1];
      out[i + 2] = a[i + 2] + b[i + 2];
      out[i + 3] = a[i + 3] + b[i + 3];
    }
    for (; i < count; i++) out[i] = a[i] + b[i];
  },
  '-': (out, count, a, b) => {
    let i = 0;
    for (; i + 3 < count; i += 4) {
      out[i] = a[i] - b[i];
      out[i + 1] = a[i + 1] - b[i + 1];
      out[i + 2] = a[i + 2] - b[i + 2];
      out[i + 3] = a[i + 3] - b[i + 3];
    }
    for (; i < count; i++) out[i] = a[i] - b[i];
  },
  '*': (out, count, a, b) => {
    let i = 0;
    for (; i + 3 < count; i += 4) {
      out[i] = a[i] * b[i];
      out[i + 1] = a[i + 1] * b[i + 1];
      out[i + 2] = a[i + 2] * b[i + 2];
      out[i + 3] = a[i + 3] * b[i + 3];
    }
    for (; i < count; i++) out[i] = a[i] * b[i];
  },
  '/': (out, count, a, b) => {
    let i = 0;
    for (; i + 3 < count; i += 4) {
      out[i] = a[i] / b[i];
      out[i + 1] = a[i + 1] / b[i + 1];
      out[i + 2] = a[i + 2] / b[i + 2];
      out[i + 3] = a[i + 3] / b[i + 3];
    }
    for (; i < count; i++) out[i] = a[i] / b[i];
  },
  '^': (out, count, a, b) => {
    for (let i = 0; i < count; i++) out[i] = a[i] ** b[i];
  },
  negate: (out, count, a) => {
    let i = 0;
    for (; i + 3 < count; i += 4) {
      out[i] = -a[i];
      out[i + 1] = -a[i + 1];
      out[i + 2] = -a[i + 2];
      out[i + 3] = -a[i + 3];
    }
    for (; i < count; i++) out[i] = -a[i];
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

/** Conditions look their answers up, since a branch on the data would often be mispredicted. */
function byOrder(compare: (a: number, b: number) => number): Kernel {
  const answers = Float64Array.of(compare(NaN, 0), compare(-1, 0), compare(1, 0), compare(0, 0));
  return (out, count, a, b) => {
    for (let i = 0; i < count; i++) {
      const left = a[i];
      const right = b[i];
      out[i] = answers[+(left <= right) | (+(left >= right) << 1)];
    }
  };
}

function byTruth(join: (a: number, b: number) => number): Kernel {
  // In the order of 2 × (it is at least zero) + (it is at most zero).
  const kinds = [NaN, -1, 1, 0];
  const answers = Float64Array.from(kinds.flatMap((a) => kinds.map((b) => join(a, b))));
  return (out, count, a, b) => {
    for (let i = 0; i < count; i++) {
      const left = a[i];
      const right = b[i];
      out[i] = answers[(+(left >= 0) << 3) | (+(left <= 0) << 2) | (+(right >= 0) << 1) | +(right <= 0)];
    }
  };
}
