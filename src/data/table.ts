import type { ColumnInfo, Reading } from '../protocol/reading';
import type { Control, Format } from '../protocol/request';
import type { Refusal } from '../protocol/result';
import type { Plan } from './plan';
import type { Merger } from './reduce/merger';

/** A source of rows whose columns are known. Text, arrays, sheets and several files all come to this. */
export interface Table {
  /** The same key promises the same rows, read in the same way. Without one, nothing is cached. */
  key?: string;
  /** The bytes that it keeps alive. */
  weight: number;
  columns: ColumnInfo[];
  /** As far as it is known before a pass. */
  reading: Reading;
  /** The columns that a column selection, or a selection of single cells, lies in. */
  selected?: number[];
  /** Where the source holds several tables, which one this is. */
  part?: Part;
  /** The cell at a position in a line. Both count from 1. */
  cellAt?: (lineText: string, line: number, character: number) => CellPlace | undefined;
  pass: (plan: Plan) => Pass;
}

/** Gives every row to a merger. After `again` it has learnt something, and must be run with a new merger. */
export type Pass = (sink: Sink, control: Control) => Promise<Refusal | 'again' | undefined>;

export type Sink = Pick<Merger, 'add' | 'expect' | 'passOver' | 'units' | 'notes' | 'reading'>;

export interface Part {
  /** "lines 4–10", or a sheet's name. */
  label: string;
  /** What a request adds to read it. */
  format: Format;
  lines?: [first: number, last: number];
}

/** `start` and `end` are offsets in the line, from 0. */
export interface CellPlace {
  column: number;
  start: number;
  end: number;
  header: boolean;
}
