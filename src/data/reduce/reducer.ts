import { randomLcg } from 'd3-random';
import { comomentsOf } from '../../numeric/comoments';
import { momentsOf, PACKED_MOMENTS, packMoments, rangeOf, type Moments } from '../../numeric/moments';
import { traceOf, type Trace } from '../../numeric/trace';
import { WindowTally, type WindowCounts } from '../../numeric/windows';
import type { Accepts } from '../../protocol/declaration';
import type { Reading } from '../../protocol/reading';
import type { Batch, Findings, Trouble } from '../batch';
import type { Evaluator } from '../formulas';
import { slotIn, slotName, type Plan } from '../plan';
import { FILTERED, Preparer, yieldsText, type PreparedRows } from '../prepare';
import { checkCodes, type CodeCheck } from './codes';
import type { Rows } from './kept-rows';

/** One batch, reduced. Its lines count from 0, as if nothing came before it. */
export interface Chunk {
  /** Complete or not, and how many of them the filter dropped. */
  rows: number;
  filtered: number;
  /** The lines of the first and the last row. */
  span?: [number, number];
  /** The groups in order of first appearance, each by its labels. A group with no complete row is left out. */
  groups: string[][];
  /** For each group, each series' moments. One array passes between threads faster than thousands of objects. */
  moments: Float64Array;
  /** For each group, the lines of its first series' smallest and largest value; −1 where they do not stand out. */
  extremeLines: Int32Array;
  comoments: number[][][];
  traces: Trace[];
  windows: (WindowCounts | undefined)[];
  /** With one group after another. The next batch overwrites them. */
  kept?: Rows;
  preview: Reading['preview'];
  findings: Findings;
  /** How many rows cannot be read, and the first few that differ. */
  troubles: number;
  firstTroubles: Trouble[];
  /** By slot. */
  codes: (CodeCheck | undefined)[];
  /** The first value that is not finite or not accepted. `index` counts the plan's series, then its checks. */
  rejected?: { index: number; line: number; value: number };
}

/** How a source reduces its batches, by its size. */
export interface Grain {
  /** Of so many rows, one is kept for the sample. */
  stride: number;
  /** So many rows make one block of a trace. */
  block: number;
}

export const FINEST: Grain = { stride: 1, block: 1 };
export const PREVIEW_ROWS = 5;
const TROUBLES_LISTED = 10;
/** Among more than `rows` values, an extreme gets its line only if it lies over `sds` standard deviations out. */
const STANDS_OUT = { rows: 1024, sds: 5 };

const ACCEPTS: Record<Accepts, (value: number) => boolean> = {
  count: (value) => value >= 0 && Number.isInteger(value),
  positive: (value) => value > 0 && value < Infinity,
  binary: (value) => value === 0 || value === 1,
};

/** Prepares and reduces one batch after another. It keeps the arrays in which it sorts their rows. */
export class Reducer {
  private readonly preparer: Preparer;
  private readonly tallies: Map<string | undefined, WindowTally>;
  private order = new Uint32Array(0);
  private sorted: Float64Array[] = [];
  private counts = new Uint32Array(0);

  constructor(
    private readonly batch: Batch,
    private readonly plan: Plan,
    evaluator: Evaluator | undefined,
    private readonly grain: Grain,
  ) {
    this.preparer = new Preparer(batch, plan, evaluator);
    this.tallies = new Map(plan.windows?.map(([group, edges], _, all) => [group, new WindowTally(edges, all.length)]));
  }

  reduce(): Chunk {
    const { batch, plan } = this;
    const rows = this.preparer.prepare();
    const { sizes, order } = rows.groups ? this.sort(rows.groups) : { sizes: rows.count > 0 ? [[0, rows.count]] : [] };
    const columns = rows.series.map((values, i) => {
      const own = order ? pick(values, order, this.sorted[i]) : values;
      return yieldsText(plan.series[i].value, plan.slots) ? own.map((code) => hashOf(batch.labels[code])) : own;
    });
    const lineAt = (index: number): number => rows.lines[order ? order[index] : index];
    const chunk: Chunk = {
      rows: rows.count,
      filtered: rows.filtered,
      span: rows.count > 0 ? [rows.lines[0], rows.lines[rows.count - 1]] : undefined,
      groups: sizes.map(([group]) => this.preparer.groups[group]),
      moments: new Float64Array(sizes.length * columns.length * PACKED_MOMENTS),
      extremeLines: new Int32Array(2 * sizes.length),
      ...{ comoments: [], traces: [], windows: [], codes: [] },
      preview: this.preview(rows),
      findings: batch.findings,
      ...this.troubles(rows),
    };

    const ranges = columns.map(() => [Infinity, -Infinity]);
    let start = 0;
    sizes.forEach(([, size], index) => {
      const own = columns.map((column) => column.subarray(start, start + size));
      const moments = own.map(momentsOf);
      moments.forEach((each, i) => {
        packMoments(each, chunk.moments, index * columns.length + i);
        ranges[i] = Number.isNaN(each.sum)
          ? [NaN, NaN]
          : [Math.min(ranges[i][0], each.min), Math.max(ranges[i][1], each.max)];
      });
      for (const [end, value] of [moments[0].min, moments[0].max].entries())
        chunk.extremeLines[2 * index + end] = standsOut(value, moments[0]) ? lineAt(start + own[0].indexOf(value)) : -1;
      if (plan.comoments) chunk.comoments.push(comomentsOf(own, moments));
      if (plan.trace === 'time' || (plan.trace && this.grain.block === 1))
        chunk.traces.push(traceOf(own[0], this.grain.block));
      if (plan.windows) chunk.windows.push(this.tallies.get(groupKey(chunk.groups[index]))?.count(own[0]));
      start += size;
    });
    chunk.rejected = this.firstRejected(rows, ranges);
    chunk.codes = this.codes(rows, ranges);
    if (plan.keep !== 'moments') {
      const lines = order ? pick(rows.lines, order, new Uint32Array(order.length)) : rows.lines;
      chunk.kept = this.grain.stride > 1 ? thinned({ columns, lines }, this.grain.stride) : { columns, lines };
    }
    return chunk;
  }

  /** A counting sort of the complete rows by group. */
  private sort(groups: Int32Array): { sizes: number[][]; order?: Uint32Array } {
    if (this.sorted.length === 0 || this.order.length < groups.length) {
      this.order = new Uint32Array(Math.ceil(1.25 * groups.length));
      this.sorted = this.plan.series.map(() => new Float64Array(this.order.length));
    }
    const { order } = this;
    if (!this.plan.keys?.length) {
      const size = listKept(groups, order);
      return { sizes: size > 0 ? [[0, size]] : [], order: size < groups.length ? order.subarray(0, size) : undefined };
    }
    if (this.counts.length < this.preparer.groups.length)
      this.counts = new Uint32Array(2 * this.preparer.groups.length);
    const { counts } = this;
    let total = 0;
    const sizes = countGroups(groups, counts).map((group) => {
      const size = counts[group];
      counts[group] = total;
      total += size;
      return [group, size];
    });
    placeRows(groups, counts, order);
    for (const [group] of sizes) counts[group] = 0;
    return { sizes, order: order.subarray(0, total) };
  }

  private preview({ count, lines, series, groups }: PreparedRows): Reading['preview'] {
    const { plan, batch, preparer } = this;
    const preview: Reading['preview'] = [];
    for (let row = 0; row < count && preview.length < PREVIEW_ROWS; row++) {
      const group = groups?.[row] ?? 0;
      if (group === FILTERED) continue;
      const cells = series.map((values, i) => {
        const cell = yieldsText(plan.series[i].value, plan.slots) ? batch.labels[values[row]] : values[row];
        return typeof cell === 'string' || Number.isFinite(cell) ? cell : null;
      });
      const labels = plan.keys?.map(({ value }, i) => {
        const code = batch.column(slotIn(value) ?? batch.capacity)[row] as number | undefined;
        return preparer.groups[group]?.[i] ?? (plan.stack ? undefined : batch.labels[code ?? -1]) ?? null;
      });
      preview.push({ line: lines[row], cells: [...cells, ...(labels ?? [])] });
    }
    return preview;
  }

  private troubles({ groups, stacked }: PreparedRows): Pick<Chunk, 'troubles' | 'firstTroubles'> {
    const isKept = (row: number): boolean =>
      !groups || groups.subarray(row * stacked, (row + 1) * stacked).some((group) => group !== FILTERED);
    const kept = this.batch.troubles.filter(({ row }) => isKept(row));
    const firstTroubles: Trouble[] = [];
    for (const trouble of kept)
      if (firstTroubles.length < TROUBLES_LISTED && !firstTroubles.some(({ text }) => text === trouble.text))
        firstTroubles.push(trouble);
    return { troubles: kept.length, firstTroubles };
  }

  private firstRejected({ series, checks, groups, lines }: PreparedRows, ranges: number[][]): Chunk['rejected'] {
    let rejected: Chunk['rejected'];
    // On one line a check is reported before a series, though `index` counts the series first.
    [...(this.plan.checks ?? []), ...this.plan.series].forEach(({ accepts, ...planned }, i) => {
      const index = (i + series.length) % (series.length + checks.length);
      const gap = 'gap' in planned ? planned.gap : undefined;
      if (!accepts && ranges[index]?.every(Number.isFinite)) return;
      const [values, isAccepted] = [series[index] ?? checks[i], accepts ? ACCEPTS[accepts] : Number.isFinite];
      for (let row = 0; row < values.length && lines[row] < (rejected?.line ?? Infinity); row++) {
        if (!isAccepted(values[row]) && values[row] !== gap && !(groups && groups[row] < 0))
          rejected = { index, line: lines[row], value: values[row] };
      }
    });
    return rejected;
  }

  private codes({ inputs, lines, groups }: PreparedRows, ranges: number[][]): Chunk['codes'] {
    const { slots, series, stack } = this.plan;
    return slots.map(({ part }, slot) => {
      const stacked = stack?.columns.find((column) => column.slots.includes(slot));
      if (part !== 'number' || (stacked && stacked.slots[0] !== slot)) return undefined;
      const values = inputs.get(stacked?.name ?? slotName(slot)) ?? new Float64Array();
      const known = ranges[series.findIndex(({ value, gap }) => slotIn(value) === slot && gap === undefined)] as
        number[] | undefined;
      return checkCodes(values, lines, known ?? rangeOf(values), groups);
    });
  }
}

/** One string for a group's labels, or undefined where there is no grouping. */
export function groupKey(labels: string[]): string | undefined {
  return labels.length > 0 ? labels.join('\0') : undefined;
}

/** Whether an extreme value is worth the pass that finding its line takes. */
function standsOut(value: number, { n, mean, squares }: Moments): boolean {
  return n <= STANDS_OUT.rows || (value - mean) ** 2 * n > STANDS_OUT.sds ** 2 * squares;
}

/** One row drawn from each run of `stride`. The seed comes from the rows, so any thread draws the same. */
function thinned({ columns, lines }: Rows, stride: number): Rows {
  const random = randomLcg(lines.length / (lines.length + 1e4));
  const drawn = new Uint32Array(Math.ceil(lines.length / stride));
  for (let run = 0; run < drawn.length; run++) drawn[run] = (run + random()) * stride;
  // The last run may be cut short.
  const order = drawn[drawn.length - 1] < lines.length ? drawn : drawn.subarray(0, -1);
  return {
    columns: columns.map((column) => pick(column, order, new Float64Array(order.length))),
    lines: pick(lines, order, new Uint32Array(order.length)),
  };
}

/** A label as a number that every thread agrees on: 52 bits from two FNV-1a hashes. */
function hashOf(label: string): number {
  let [low, high] = [0x811c9dc5, 0x1b873593];
  for (let i = 0; i < label.length; i++) {
    low = Math.imul(low ^ label.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ label.charCodeAt(i), 0x85ebca6b);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** Lists the rows that are in a group, without a branch that would be hard to predict, and returns how many. */
function listKept(groups: Int32Array, order: Uint32Array): number {
  let count = 0;
  for (let row = 0; row < groups.length; row++) {
    order[count] = row;
    count += 1 + (groups[row] >> 31);
  }
  return count;
}

/** Counts the rows of each group, and returns the groups in order of first appearance. */
function countGroups(groups: Int32Array, counts: Uint32Array): number[] {
  const met: number[] = [];
  for (let row = 0; row < groups.length; row++) {
    const group = groups[row];
    if (group >= 0 && counts[group]++ === 0) met.push(group);
  }
  return met;
}

function placeRows(groups: Int32Array, places: Uint32Array, order: Uint32Array): void {
  for (let row = 0; row < groups.length; row++) {
    const group = groups[row];
    if (group >= 0) order[places[group]++] = row;
  }
}

function pick<T extends Float64Array | Uint32Array>(values: T, order: Uint32Array, into: T): T {
  for (let i = 0; i < order.length; i++) into[i] = values[order[i]];
  return into.subarray(0, order.length) as T;
}
