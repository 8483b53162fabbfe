import { constant } from './algebra';
import type { Expression } from './expression';
import { kernelOf, type Kernel, type Operation } from './kernels';

/** Rows are evaluated this many at a time, so that intermediate values stay in the processor's cache. */
export const BLOCK = 1024;

/** Columns of equal length, by the names that a formula gives them. */
export interface Frame {
  rows: number;
  columns: ReadonlyMap<string, Float64Array>;
}

/** Receives the values of each expression on `count` rows from row `first`. It must not keep or change them. */
export type Visitor = (values: Float64Array[], first: number, count: number) => void;

export type Program = (parameters: readonly number[], visit: Visitor) => void;

/**
 * Turns expressions into a list of array operations. What they have in common is computed once, and what does
 * not depend on the row is computed once for all rows.
 */
export function compile(expressions: Expression[], parameters: string[], frame: Frame): Program {
  const size = Math.min(frame.rows, BLOCK);
  const layout = new Layout(parameters, frame, size);
  const results = expressions.map((expression) => layout.slotOf(expression));
  for (const slot of results) slot.spread = true;
  const outputs = results.map(({ values }) => values);
  const slots = [...layout.slots.values()];
  const scalars = slots.filter(({ byRow }) => !byRow);
  const vectors = slots.filter(({ byRow }) => byRow);
  // With a single block, whatever depends on the data alone is still there from the run before.
  const vectorsAgain = frame.rows > size ? vectors : vectors.filter(({ byParameter }) => byParameter);
  let due = vectors;

  return (theta, visit) => {
    for (const { values, spread, update } of scalars) {
      update(theta, 0, 1);
      if (spread && !Object.is(values[0], values[size - 1])) values.fill(values[0]);
    }
    for (let first = 0; first < frame.rows; first += size) {
      const count = Math.min(size, frame.rows - first);
      for (const { update } of due) update(theta, first, count);
      visit(outputs, first, count);
    }
    due = vectorsAgain;
  };
}

/** Each expression's value on every row. */
export function tabulate(
  expressions: Expression[],
  parameters: string[],
  frame: Frame,
  theta: readonly number[],
): Float64Array[] {
  const whole = expressions.map(() => new Float64Array(frame.rows));
  compile(
    expressions,
    parameters,
    frame,
  )(theta, (values, first, count) => {
    values.forEach((block, k) => whole[k].set(block.subarray(0, count), first));
  });
  return whole;
}

/** The values of one distinct subexpression on the current block. */
interface Slot {
  id: number;
  values: Float64Array;
  byRow: boolean;
  byParameter: boolean;
  /** Whether a value that is the same on every row is needed on every row. */
  spread: boolean;
  update: (theta: readonly number[], first: number, count: number) => void;
}

/** Whole powers up to this are multiplied out, which is many times faster than `**`. */
const LARGEST_EXPANDED_POWER = 32;

/** Gives each distinct subexpression a slot, after those of its operands. */
class Layout {
  readonly slots = new Map<string, Slot>();
  private readonly visited = new Map<Expression, Slot>();

  constructor(
    private readonly parameters: string[],
    private readonly frame: Frame,
    private readonly size: number,
  ) {}

  slotOf(node: Expression): Slot {
    const slot = this.visited.get(node) ?? this.place(node);
    this.visited.set(node, slot);
    return slot;
  }

  private place(node: Expression): Slot {
    if (node.kind === 'number') {
      return this.slot(`number ${node.value}`, false, false, (values) => () => (values[0] = node.value));
    }
    if (node.kind === 'text') return this.slotOf(constant(NaN));
    if (node.kind === 'name') return this.named(node.name);
    if (node.kind === 'negate') return this.operation('negate', this.slotOf(node.argument));
    if (node.kind === 'call') return this.operation(node.name, this.slotOf(node.argument));
    const left = this.slotOf(node.left);
    if (node.kind === '^' && node.right.kind === 'number') {
      const { value } = node.right;
      if (Number.isInteger(value) && Math.abs(value) <= LARGEST_EXPANDED_POWER) return this.wholePower(left, value);
    }
    return this.operation(node.kind, left, this.slotOf(node.right));
  }

  private named(name: string): Slot {
    const index = this.parameters.indexOf(name);
    if (index >= 0) return this.slot(`name ${name}`, false, true, (values) => (theta) => (values[0] = theta[index]));
    const column = this.frame.columns.get(name);
    if (!column) throw new Error(`${name} is neither a parameter nor a column`);
    return this.slot(`name ${name}`, true, false, (values) => (_, first, count) => {
      values.set(column.subarray(first, first + count));
    });
  }

  private wholePower(base: Slot, exponent: number): Slot {
    if (exponent === 1) return base;
    if (exponent === 0) return this.slotOf(constant(1));
    if (exponent < 0) return this.operation('/', this.slotOf(constant(1)), this.wholePower(base, -exponent));
    const half = exponent >> 1;
    return this.operation('*', this.wholePower(base, half), this.wholePower(base, exponent - half));
  }

  private operation(operation: Operation, a: Slot, b: Slot = a): Slot {
    const byRow = a.byRow || b.byRow;
    if (byRow) a.spread = b.spread = true;
    const kernel: Kernel = kernelOf(operation);
    return this.slot(`${operation} ${a.id} ${b.id}`, byRow, a.byParameter || b.byParameter, (values) => {
      return (_theta, _first, count) => kernel(values, count, a.values, b.values);
    });
  }

  private slot(
    key: string,
    byRow: boolean,
    byParameter: boolean,
    updater: (values: Float64Array) => Slot['update'],
  ): Slot {
    let slot = this.slots.get(key);
    if (!slot) {
      const values = new Float64Array(this.size);
      slot = { id: this.slots.size, values, byRow, byParameter, spread: false, update: updater(values) };
      this.slots.set(key, slot);
    }
    return slot;
  }
}
