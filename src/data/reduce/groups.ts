import { randomLcg } from 'd3-random';
import { mergeComoments } from '../../numeric/comoments';
import { mergeMoments, unpackMoments, type Moments } from '../../numeric/moments';
import type { Series, Summary } from '../../numeric/summary';
import { extendTrace, type Trace } from '../../numeric/trace';
import { extendWindowCounts, windowedTally, type WindowCounts } from '../../numeric/windows';
import { pace } from '../../threads/pace';
import type { Plan } from '../plan';
import { KeptRows } from './kept-rows';
import { groupKey, type Chunk } from './reducer';

/** A sample holds every row up to this many. */
export const SAMPLE_ROWS = 1_000_000;
/** And fewer where there are many columns. */
const SAMPLE_VALUES = 16_000_000;
const GROUPS_PER_PAUSE = 256;
/** The blocks of one group's trace, and of all groups together. */
const MOST_BLOCKS = { each: 8192, all: 2_000_000 };

interface Group {
  labels: string[];
  /** For each series. */
  moments: Moments[];
  extremeLines: number[];
  comoments?: number[][];
  trace?: Trace;
  windows?: WindowCounts;
  rows: KeptRows;
}

/** The groups of all chunks so far. Chunks come in the order of the data, so threads cannot change the result. */
export class Groups {
  /** The rows that have every value. */
  complete = 0;
  /** How many rows a group will keep at most, where that is known. */
  room = 0;
  private kept = 0;
  private readonly groups = new Map<string | undefined, Group>();
  private readonly random = randomLcg(0.5);

  constructor(private readonly plan: Plan) {}

  get count(): number {
    return this.groups.size;
  }

  /** The chunk's lines must already be the document's. */
  async add(chunk: Chunk, signal?: AbortSignal): Promise<void> {
    const { series, keep } = this.plan;
    let start = 0;
    for (const [index, labels] of chunk.groups.entries()) {
      const moments = series.map((_, i) => unpackMoments(chunk.moments, index * series.length + i));
      const [comoments, trace, windows] = [chunk.comoments.at(index), chunk.traces.at(index), chunk.windows.at(index)];
      const extremeLines = [chunk.extremeLines[2 * index], chunk.extremeLines[2 * index + 1]];
      let group = this.groups.get(groupKey(labels));
      if (group) {
        if (moments[0].min < group.moments[0].min) group.extremeLines[0] = extremeLines[0];
        if (moments[0].max > group.moments[0].max) group.extremeLines[1] = extremeLines[1];
        if (group.trace && trace)
          extendTrace(group.trace, trace, Math.min(MOST_BLOCKS.each, MOST_BLOCKS.all / this.count));
        if (group.windows && windows) extendWindowCounts(group.windows, windows);
        group.comoments &&= comoments && mergeComoments(group.comoments, group.moments, comoments, moments);
        group.moments = group.moments.map((earlier, i) => mergeMoments(earlier, moments[i]));
      } else {
        const rows = new KeptRows(series.length, this.random, this.room);
        group = { labels, moments, extremeLines, comoments, trace, windows, rows };
        this.groups.set(groupKey(labels), group);
      }
      const end = start + moments[0].n;
      this.kept -= group.rows.count;
      if (chunk.kept) group.rows.add(chunk.kept, start, Math.min(end, chunk.kept.lines.length));
      this.kept += group.rows.count;
      start = end;
      if ((index + 1) % GROUPS_PER_PAUSE === 0) await pace(signal);
    }
    this.complete += start;
    while (keep === 'sample' && this.kept > sampleLimit(series.length)) await this.thin(signal);
  }

  async summaries(names: Omit<Series, keyof Moments | 'values'>[], signal?: AbortSignal): Promise<Summary[]> {
    const summaries: Summary[] = [];
    const edgesOf = new Map(this.plan.windows);
    for (const [key, { labels, moments, extremeLines, comoments, trace, windows, rows }] of this.groups) {
      const { columns, lines } = await rows.join(signal);
      const series = names.map((name, i): Series => ({ ...name, ...moments[i], values: columns[i] }));
      const [{ n, min, max }] = moments;
      const tally = windows && windowedTally(windows, edgesOf.get(key) ?? [], min, max);
      const [group, each] = labels;
      summaries.push({
        group,
        each,
        n,
        series,
        lines,
        extremeLines,
        comoments,
        trace,
        tally,
        isInTime: this.plan.trace === 'time',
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
