import { namesIn, type Expression } from '../formula/expression';
import type { Batch } from './batch';
import type { Evaluator } from './formulas';
import { ROW, slotIn, slotName, STACK_LABEL, type Plan, type Sequence } from './plan';

/** A batch after stacking, with every formula worked out and every row placed in a group. */
export interface PreparedRows {
  count: number;
  /** How many rows each of the batch's has become. */
  stacked: number;
  lines: Uint32Array;
  /** For each series of the plan. */
  series: Float64Array[];
  checks: Float64Array[];
  /** An index into `Preparer.groups`, or `MISSING` or `FILTERED`. Absent if all rows are complete and in group 0. */
  groups?: Int32Array;
  /** How many rows the filter dropped. */
  filtered: number;
  /** The values that formulas were worked out from, by name. */
  inputs: Map<string, Float64Array>;
}

const MISSING = -1;
export const FILTERED = -2;

/** Whether each row depends on those before it, so that one thread must prepare all of them in order. */
export function isSequential(plan: Plan): boolean {
  return Boolean(plan.diffs?.length) || expressionsOf(plan).some((value) => namesIn(value).has(ROW));
}

/** Whether a plan takes an `Evaluator`. */
export function hasFormulas(plan: Plan): boolean {
  return expressionsOf(plan).some(({ kind }) => kind !== 'name');
}

function expressionsOf({ series, checks = [], keys = [], where, diffs = [] }: Plan): Expression[] {
  const planned = [...series, ...checks, ...keys, ...(where ? [where] : [])];
  return [...planned.map(({ value }) => value), ...diffs.map(({ of }) => of)];
}

/** Whether an expression gives labels and not numbers. */
export function yieldsText(node: Expression, slots: Plan['slots']): boolean {
  if (node.kind === '+' || node.kind === 'when') return yieldsText(node.right, slots);
  const isLabel = slots[slotIn(node) ?? -1]?.part === 'label';
  return isLabel || node.kind === 'text' || (node.kind === 'name' && node.name === STACK_LABEL);
}

/** The stage between reading and reducing: stacks columns, works out formulas, filters, and finds the groups. */
export class Preparer {
  /** The label under each key, for every group met so far. */
  readonly groups: string[][] = [];
  private readonly groupsByCodes = new Map<number | string, number>();
  /** The same for a single key of labels, whose codes are small whole numbers. */
  private readonly groupsByCode: number[] = [];
  private readonly sequences: Sequence[] = [];
  private readonly scratch = new Map<string, Float64Array>();
  private groupScratch = new Int32Array(0);

  constructor(
    private readonly batch: Batch,
    private readonly plan: Plan,
    private readonly evaluator: Evaluator | undefined,
  ) {
    if (!plan.keys?.length) this.groups.push([]);
  }

  /** The arrays are overwritten by the next batch. */
  prepare(): PreparedRows {
    const { plan, batch } = this;
    const { keys = [], checks = [], where, diffs = [] } = plan;
    const isComputed = [...plan.series, ...checks].some(({ value }) => slotIn(value) === undefined);
    const hasGaps = this.markMissingCodes() || batch.hasGaps;
    const rows = this.stack();
    if (keys.length > 0 || where || hasGaps || isComputed) rows.groups = this.groupsOf(rows);
    const { groups } = rows;
    if (groups && isSequential(plan)) {
      for (const labels of this.groups.slice(this.sequences.length)) {
        const sequence = plan.sequences?.get(JSON.stringify(labels)) ?? { rows: 0, previous: [] };
        plan.sequences?.set(JSON.stringify(labels), sequence);
        this.sequences.push(sequence);
      }
      rows.inputs.set(ROW, this.numbered(groups));
      diffs.forEach(({ name, of }, i) => rows.inputs.set(name, this.differenced(name, of, i, rows, groups)));
    }
    if (groups && where) rows.filtered = applyFilter(this.evaluate('where', where.value, rows), groups);
    rows.series = plan.series.map(({ value }, i) => this.evaluate(`series ${i}`, value, rows));
    rows.checks = checks.map(({ value }, i) => this.evaluate(`check ${i}`, value, rows));
    if (groups && (hasGaps || diffs.length > 0)) this.markIncomplete(rows, groups);
    return rows;
  }

  /** A number that the format names as missing becomes a gap, however it is spelt. */
  private markMissingCodes(): boolean {
    const { slots, missing = [] } = this.batch.wanted;
    let found = false;
    for (const code of missing
      .filter((each) => String(each).trim() !== '')
      .map(Number)
      .filter(Number.isFinite)) {
      slots.forEach(({ part }, slot) => {
        const column = this.batch.column(slot);
        for (let row = -1; part === 'number' && (row = column.indexOf(code, row + 1)) >= 0; found = true)
          column[row] = NaN;
      });
    }
    return found;
  }

  private stack(): PreparedRows {
    const { batch, plan } = this;
    const stacked = plan.stack?.labels.length ?? 1;
    const count = batch.rows * stacked;
    const inputs = new Map(plan.slots.map((_, slot) => [slotName(slot), batch.column(slot)]));
    const rows = { count, stacked, inputs, lines: batch.lines.subarray(0, count), series: [], checks: [], filtered: 0 };
    if (!plan.stack) return rows;

    const interleaved = (name: string, valueAt: (row: number, place: number) => number): void => {
      const values = this.array(name, count);
      for (let row = 0; row < count; row++) values[row] = valueAt((row / stacked) | 0, row % stacked);
      inputs.set(name, values);
    };
    const columns = [...inputs.values()];
    const inStack = new Set(plan.stack.columns.flatMap(({ slots }) => slots));
    const codes = plan.stack.labels.map((label) => batch.codeOf(label));
    interleaved(STACK_LABEL, (_, place) => codes[place]);
    for (const { name, slots, ratios } of plan.stack.columns)
      interleaved(name, (row, place) => (columns[slots[place]][row] * ratios[place].times) / ratios[place].over);
    columns.forEach((column, slot) => inStack.has(slot) || interleaved(slotName(slot), (row) => column[row]));
    return { ...rows, lines: Uint32Array.from({ length: count }, (_, row) => batch.lines[(row / stacked) | 0]) };
  }

  private groupsOf(rows: PreparedRows): Int32Array {
    const { keys = [], slots } = this.plan;
    if (this.groupScratch.length < rows.count) this.groupScratch = new Int32Array(2 * rows.count);
    const groups = this.groupScratch.subarray(0, rows.count);
    if (keys.length === 0) return groups.fill(0);
    const columns = keys.map(({ value }, i) => this.evaluate(`key ${i}`, value, rows));
    const areText = keys.map(({ value }) => yieldsText(value, slots));
    const groupAt = (row: number): number => {
      const codes = columns.map((column) => column[row]);
      if (codes.some(Number.isNaN)) return MISSING;
      const id = codes.length === 1 ? codes[0] : codes.join();
      let group = this.groupsByCodes.get(id);
      if (group === undefined) {
        group = this.groups.push(codes.map((code, i) => (areText[i] ? this.batch.labels[code] : String(code)))) - 1;
        this.groupsByCodes.set(id, group);
      }
      return group;
    };
    if (keys.length === 1 && areText[0]) lookUp(columns[0], this.groupsByCode, groups, groupAt);
    else for (let row = 0; row < rows.count; row++) groups[row] = groupAt(row);
    return groups;
  }

  private numbered(groups: Int32Array): Float64Array {
    const { sequences } = this;
    const numbers = this.array(ROW, groups.length);
    for (let row = 0; row < groups.length; row++) {
      const group = groups[row];
      numbers[row] = group < 0 ? NaN : ++sequences[group].rows;
    }
    return numbers;
  }

  private differenced(
    name: string,
    of: Expression,
    index: number,
    rows: PreparedRows,
    groups: Int32Array,
  ): Float64Array {
    const values = this.evaluate(`before ${name}`, of, rows);
    const differences = this.array(name, rows.count);
    for (let row = 0; row < rows.count; row++) {
      const previous = groups[row] < 0 ? [] : this.sequences[groups[row]].previous;
      differences[row] = values[row] - (previous[index] ?? NaN);
      previous[index] = values[row];
    }
    return differences;
  }

  /** A formula that has no value although its inputs have is a mistake, which the reducer reports, and not a gap. */
  private markIncomplete({ series, inputs }: PreparedRows, groups: Int32Array): void {
    const open = series.filter((_, i) => this.plan.series[i].gap !== undefined);
    if (open.length > 0) {
      for (let row = 0; row < groups.length; row++)
        if (groups[row] >= 0 && open.every((values) => Number.isNaN(values[row]))) groups[row] = MISSING;
    }
    this.plan.series.forEach(({ value, gap }, i) => {
      const values = series[i];
      const used = [...namesIn(value)].flatMap((name) => inputs.get(name) ?? []);
      for (let row = 0; row < groups.length; row++) {
        if (values[row] === values[row] || groups[row] < 0 || !hasGapAt(used, row)) continue;
        if (gap === undefined) groups[row] = MISSING;
        else values[row] = gap;
      }
    });
  }

  private evaluate(id: string, formula: Expression, { count, inputs }: PreparedRows): Float64Array {
    const known = formula.kind === 'name' ? inputs.get(formula.name) : undefined;
    if (known) return known;
    const values = this.array(id, count);
    if (!this.evaluator) throw new Error('A plan with formulas needs an evaluator');
    if (count > 0)
      this.evaluator(formula, { rows: count, columns: inputs }, (label) => this.batch.codeOf(label), values);
    return values;
  }

  private array(id: string, count: number): Float64Array {
    let values = this.scratch.get(id);
    if (!values || values.length < count) this.scratch.set(id, (values = new Float64Array(Math.ceil(1.25 * count))));
    return values.subarray(0, count);
  }
}

function lookUp(codes: Float64Array, known: number[], groups: Int32Array, groupAt: (row: number) => number): void {
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    groups[row] = code === code ? (known[code | 0] ??= groupAt(row)) : MISSING;
  }
}

/**
 * Marks rows as `FILTERED` where the condition is 0 and as `MISSING` where it is NaN, and counts the filtered.
 * It uses masks of all ones or all zeros, since a branch on the condition would be hard to predict.
 */
function applyFilter(kept: Float64Array, groups: Int32Array): number {
  let dropped = 0;
  for (let row = 0; row < kept.length; row++) {
    const size = Math.abs(kept[row]);
    const drops = (0 - +(size <= 0)) | 0;
    const isOpen = (+(size >= 0) - 1) | 0;
    groups[row] = ((groups[row] | isOpen) & ~drops) | (FILTERED & drops);
    dropped = (dropped - drops) | 0;
  }
  return dropped;
}

function hasGapAt(columns: Float64Array[], row: number): boolean {
  for (const column of columns) if (column[row] !== column[row]) return true;
  return false;
}
