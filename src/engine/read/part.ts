import { comomentsOf } from '../../numeric/comoments';
import { momentsOf } from '../../numeric/moments';
import type { Accepts } from '../../result/declaration';
import type { Reading } from '../../result/reading';
import type { Batch, Findings } from '../../table/scan/batch';
import { PACKED_MOMENTS, packMoments } from './packed-moments';
import type { Plan } from './plan';

/** A plan in terms of a batch: each series is one of its slots, or the row number. */
export interface Recipe extends Pick<Plan, 'keep' | 'comoments'> {
  series: { slot?: number; accepts?: Accepts }[];
}

/** One batch, reduced. Its lines count from 0 and its row numbers from 1, as if nothing came before it. */
export interface Part {
  /** Complete or not. */
  rows: number;
  /** The lines of the first and the last row. */
  span?: [number, number];
  /** In order of first appearance, each with its complete rows. */
  groups: PartGroups;
  /** Where rows are kept: each series, and the lines, with one group after another. The next batch overwrites them. */
  kept?: { columns: Float64Array[]; lines: Uint32Array };
  preview: { line: number; cells: Reading['preview'][number]['cells'] }[];
  findings: Findings;
  /** The first value that its series does not accept. */
  rejected?: { series: number; line: number; value: number };
}

/** Laid out so that thousands of groups pass between threads quickly. */
export interface PartGroups {
  /** Without grouping, one that is undefined; or none, if no row is complete. */
  labels: (string | undefined)[];
  /** For each group, each series' moments, as `packMoments` writes them. */
  moments: Float64Array;
  comoments: number[][][];
}

interface GroupSize {
  group: number;
  size: number;
}

export const PREVIEW_ROWS = 5;

const ACCEPTS: Record<Accepts, (value: number) => boolean> = {
  count: (value) => value >= 0 && Number.isInteger(value),
  positive: (value) => value > 0,
};

/** Reduces one batch after another. It keeps the arrays in which it sorts their rows. */
export class Reducer {
  private order = new Uint32Array(0);
  private sorted: Float64Array[] = [];
  private counts = new Uint32Array(0);

  constructor(
    private readonly batch: Batch,
    private readonly recipe: Recipe,
  ) {}

  reduce(): Part {
    const { batch, recipe } = this;
    const { rows, findings } = batch;
    const isGrouped = batch.wanted.by !== undefined;
    const whole = recipe.series.map(({ slot }) => (slot === undefined ? rowNumbers(rows) : batch.column(slot)));
    const preview = Array.from(batch.lines.subarray(0, Math.min(rows, PREVIEW_ROWS)), (line, row) => {
      const cells = whole.map((column) => (Number.isNaN(column[row]) ? null : column[row]));
      return { line, cells: isGrouped ? [...cells, batch.labels[batch.groups[row]] ?? null] : cells };
    });

    const { sizes, order } =
      isGrouped || batch.hasGaps ? this.sort() : { sizes: [{ group: 0, size: rows }], order: undefined };
    const columns = order ? whole.map((column, series) => pick(column, order, this.sorted[series])) : whole;
    const groups = this.summarise(
      columns,
      sizes.filter(({ size }) => size > 0),
    );

    const part: Part = { rows, groups, preview, findings, rejected: this.firstRejected(columns, order) };
    if (rows > 0) part.span = [batch.lines[0], batch.lines[rows - 1]];
    if (recipe.keep !== 'moments') {
      const lines = order ? pick(batch.lines, order, new Uint32Array(order.length)) : batch.lines.subarray(0, rows);
      part.kept = { columns, lines };
    }
    return part;
  }

  private summarise(columns: Float64Array[], sizes: GroupSize[]): PartGroups {
    const { labels, wanted } = this.batch;
    const moments = new Float64Array(sizes.length * columns.length * PACKED_MOMENTS);
    const comoments: number[][][] = [];
    let start = 0;
    sizes.forEach(({ size }, index) => {
      const own = columns.map((column) => column.subarray(start, start + size));
      const ownMoments = own.map(momentsOf);
      ownMoments.forEach((each, series) => packMoments(each, moments, index * columns.length + series));
      if (this.recipe.comoments) comoments.push(comomentsOf(own, ownMoments));
      start += size;
    });
    return {
      labels: sizes.map(({ group }) => (wanted.by === undefined ? undefined : labels[group])),
      moments,
      comoments,
    };
  }

  /** A counting sort of the complete rows by group. */
  private sort(): { sizes: GroupSize[]; order: Uint32Array } {
    const { batch } = this;
    const { rows, groups, capacity } = batch;
    if (this.sorted.length === 0 || this.order.length < rows) {
      this.order = new Uint32Array(capacity);
      this.sorted = this.recipe.series.map(() => new Float64Array(capacity));
    }
    if (batch.wanted.by === undefined) groups.fill(0, 0, rows);
    if (batch.hasGaps) batch.wanted.columns.forEach((_, slot) => markGaps(batch.column(slot), groups));
    if (this.counts.length <= batch.labels.length) this.counts = new Uint32Array(2 * batch.labels.length + 1);

    const { counts, order } = this;
    let total = 0;
    const sizes = countGroups(groups, rows, counts).map((group) => {
      const size = counts[group];
      counts[group] = total;
      total += size;
      return { group, size };
    });
    placeRows(groups, rows, counts, order);
    for (const { group } of sizes) counts[group] = 0;
    return { sizes, order: order.subarray(0, total) };
  }

  private firstRejected(columns: Float64Array[], order?: Uint32Array): Part['rejected'] {
    let rejected: Part['rejected'];
    this.recipe.series.forEach(({ accepts }, series) => {
      if (!accepts) return;
      const [column, isAccepted] = [columns[series], ACCEPTS[accepts]];
      for (let i = 0; i < column.length; i++) {
        if (isAccepted(column[i])) continue;
        const line = this.batch.lines[order ? order[i] : i];
        if (!rejected || line < rejected.line) rejected = { series, line, value: column[i] };
      }
    });
    return rejected;
  }
}

function rowNumbers(count: number): Float64Array {
  const numbers = new Float64Array(count);
  for (let row = 0; row < count; row++) numbers[row] = row + 1;
  return numbers;
}

/** Gives the rows that lack a value the group -1, which is none, without a branch that would be hard to predict. */
function markGaps(column: Float64Array, groups: Int32Array): void {
  for (let row = 0; row < column.length; row++) groups[row] |= -Number(column[row] !== column[row]);
}

/** Counts the rows of each group, and returns the groups in order of first appearance. */
function countGroups(groups: Int32Array, rows: number, counts: Uint32Array): number[] {
  const met: number[] = [];
  for (let row = 0; row < rows; row++) {
    const group = groups[row];
    if (group >= 0 && counts[group]++ === 0) met.push(group);
  }
  return met;
}

function placeRows(groups: Int32Array, rows: number, places: Uint32Array, order: Uint32Array): void {
  for (let row = 0; row < rows; row++) {
    const group = groups[row];
    if (group >= 0) order[places[group]++] = row;
  }
}

function pick<T extends Float64Array | Uint32Array>(values: T, order: Uint32Array, into: T): T {
  for (let i = 0; i < order.length; i++) into[i] = values[order[i]];
  return into.subarray(0, order.length) as T;
}
