import type { Expression } from '../formula/expression';
import type { Keep, Summary } from '../numeric/summary';
import type { Accepts } from '../protocol/declaration';
import type { Reading, UsedColumn } from '../protocol/reading';
import type { Note } from '../protocol/result';
import type { Ratio } from './cells/units';

/**
 * What one pass over a table reads, prepares and reduces. It is plain data, which keys the cache and goes to workers.
 * Its expressions name slots by `slotName`, the row number by `ROW`, and what `stack` and `diffs` make by their names.
 */
export interface Plan {
  slots: Slot[];
  /** Each row becomes one for each label. The ratios take the slots to one unit. */
  stack?: { labels: string[]; columns: { name: string; slots: number[]; ratios: Ratio[] }[] };
  /** A row minus the one before in its group, in the order in which they can be worked out. */
  diffs?: { name: string; of: Expression }[];
  where?: { value: Expression; text: string };
  series: PlannedSeries[];
  /** Values that must meet a demand and are not kept, such as error bars before they are propagated. */
  checks?: Pick<PlannedSeries, 'role' | 'name' | 'value' | 'accepts'>[];
  /** What divides the rows into groups. */
  keys?: (UsedColumn & { value: Expression })[];
  keep: Keep;
  comoments?: boolean;
  /** Follows the first series from row to row. Where the order is not known to be time, only a short one is followed. */
  trace?: 'time' | 'unknown';
  /** By group: ascending ends of stretches of the first series, whose values are to be tallied one by one. */
  windows?: [group: string | undefined, edges: number[]][];
  /** Shared by the passes over several files, so that row numbers and differences run on. By a group's labels, as JSON. */
  sequences?: Map<string, Sequence>;
}

/** How far a group has come: its last row number, and the last value of each difference. */
export interface Sequence {
  rows: number;
  previous: number[];
}

/** One thing to read from the cells of one column, counted from 0. */
export interface Slot {
  column: number;
  part: 'number' | 'label' | 'error' | 'censoring';
}

/** Whether a part of a cell is in the unit of its column. */
export function isMeasured(part: Slot['part']): boolean {
  return part === 'number' || part === 'error';
}

export interface PlannedSeries extends UsedColumn {
  value: Expression;
  accepts?: Accepts;
  /** What a missing value stands for, where it does not drop the row. */
  gap?: number;
}

/** What the pass gives. There is at least one group, and each has at least one row. */
export interface Reduced {
  groups: Summary[];
  reading: Reading;
  notes: Note[];
}

/** No formula can spell these names. */
export const ROW = '#row';
export const STACK_LABEL = '#name';

export function slotName(slot: number): string {
  return `#${slot}`;
}

/** The slot that an expression takes as it is, if it does. */
export function slotIn(value: Expression): number | undefined {
  return value.kind === 'name' && /^#\d+$/.test(value.name) ? Number(value.name.slice(1)) : undefined;
}
