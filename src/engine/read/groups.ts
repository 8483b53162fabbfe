import { randomLcg } from 'd3-random';
import { mergeComoments } from '../../numeric/comoments';
import { mergeMoments, type Moments } from '../../numeric/moments';
import type { Series, Summary } from '../../numeric/summary';
import { KeptRows } from './kept-rows';
import { pace } from './pace';
import { unpackMoments } from './packed-moments';
import type { Part, Recipe } from './part';

/** A sample holds every row up to this many. */
const SAMPLE_ROWS = 1_000_000;
/** And fewer where there are many columns. */
const SAMPLE_VALUES = 16_000_000;

interface Group {
  label?: string;
  /** For each series. */
  moments: Moments[];
  comoments?: number[][];
  rows: KeptRows;
}

/** The groups of all parts so far. Parts come in the order of the data, so threads cannot change the result. */
export class Groups {
  /** Complete or not. */
  rows = 0;
  complete = 0;
  private kept = 0;
  private readonly groups = new Map<string | undefined, Group>();
  private readonly random = randomLcg(0.5);

  /** `room` is how many rows a group will keep at most, where that is known. */
  constructor(
    private readonly recipe: Recipe,
    private readonly room: number,
  ) {}

  get count(): number {
    return this.groups.size;
  }

  /** The part's kept lines must already be the document's. */
  async add(part: Part, signal?: AbortSignal): Promise<void> {
    const { series, keep } = this.recipe;
    const offsets = series.map(({ slot }) => (slot === undefined ? this.rows : 0));
    part.kept?.columns.forEach((column, i) => offsets[i] > 0 && shift(column, offsets[i]));
    let start = 0;
    for (const [index, label] of part.groups.labels.entries()) {
      const moments = offsets.map((offset, i) => unpackMoments(part.groups.moments, index * series.length + i, offset));
      const comoments = part.groups.comoments.at(index);
      let group = this.groups.get(label);
      if (group) {
        group.comoments &&= comoments && mergeComoments(group.comoments, group.moments, comoments, moments);
        group.moments = group.moments.map((earlier, i) => mergeMoments(earlier, moments[i]));
      } else {
        group = { label, moments, comoments, rows: new KeptRows(series.length, this.random, this.room) };
        this.groups.set(label, group);
      }
      const end = start + moments[0].n;
      this.kept -= group.rows.count;
      if (part.kept) group.rows.add(part.kept, start, end);
      this.kept += group.rows.count;
      start = end;
      if (index % 256 === 255) await pace(signal);
    }
    this.rows += part.rows;
    this.complete += start;
    while (keep === 'sample' && this.kept > sampleLimit(series.length)) await this.thin(signal);
  }

  async summaries(names: Pick<Series, 'role' | 'name' | 'unit'>[], signal?: AbortSignal): Promise<Summary[]> {
    const summaries: Summary[] = [];
    for (const { label, moments, comoments, rows } of this.groups.values()) {
      const { columns, lines } = await rows.join(signal);
      const series = names.map((name, i) => ({ ...name, ...moments[i], values: columns[i] }));
      summaries.push({
        ...(label !== undefined && { group: label }),
        n: moments[0].n,
        series,
        lines,
        ...(comoments && { comoments }),
      });
      await pace(signal);
    }
    return summaries;
  }

  /** Only the largest groups give up rows, so a small group stays whole. */
  private async thin(signal?: AbortSignal): Promise<void> {
    const all = Array.from(this.groups.values(), ({ rows }) => rows);
    const largest = all.reduce((most, { count }) => Math.max(most, count), 0);
    for (const rows of all.filter(({ count }) => 2 * count > largest)) await rows.halve(signal);
    this.kept = all.reduce((sum, { count }) => sum + count, 0);
  }
}

export function sampleLimit(series: number): number {
  return Math.min(SAMPLE_ROWS, Math.floor(SAMPLE_VALUES / series));
}

export function shift(values: Float64Array | Uint32Array, by: number): void {
  for (let i = 0; i < values.length; i++) values[i] += by;
}
