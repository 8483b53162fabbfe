import type { PassedOver } from '../../result/reading';
import { excerpt, passOver } from '../asides';
import { readCell } from '../cells/cell';
import type { Statistic } from '../cells/summary-words';
import { observe, valueIn, type Evidence, type Sighting, type Syntax } from '../cells/syntax';

/** The columns to read. A place in `columns` is called a slot. */
export interface Wanted {
  columns: { column: number; syntax: Syntax }[];
  by?: number;
}

/** A cell or a row that cannot be read. */
export interface Trouble extends Sighting {
  kind: 'cell' | 'extra-fields' | 'unaligned' | 'quote' | 'long-row' | 'second-table';
  slot?: number;
}

/** A row whose label says that it sums up others. It is not among the batch's rows unless it is `tentative`. */
export interface SummaryRow extends Sighting {
  statistic: Statistic;
  /** Its label only mentions a total, so it is data unless its numbers are the totals. */
  tentative: boolean;
  /** How many of the batch's rows come before it. */
  row: number;
  /** Where it starts in the bytes. */
  position: number;
  /** The text in each slot. */
  cells: string[];
}

/** What a scan met besides plain rows. Lines count from 0, at the first line that it scanned. */
export interface Findings {
  /** For each slot. */
  evidence: Evidence[];
  passedOver: PassedOver[];
  summaries: SummaryRow[];
  /** How many rows cannot be read, and the first of them. */
  troubles: number;
  trouble?: Trouble;
  /** What ended the scan, because no row after it can be trusted. */
  fatal?: Trouble;
}

/** The group of a row whose label is blank. */
export const NO_GROUP = -1;

/** The rows of one stretch of text, as numbers; NaN where one is missing. Its arrays serve one scan after another. */
export class Batch {
  rows = 0;
  capacity = 0;
  /** Slot after slot, each `capacity` long. */
  values = new Float64Array(0);
  lines = new Uint32Array(0);
  /** Indices into `labels`. */
  groups = new Int32Array(0);
  /** Whether any row lacks a value or a label. */
  hasGaps = false;
  findings: Findings;
  /** Every label met in any scan so far. */
  readonly labels: string[] = [];
  private readonly groupsByLabel = new Map<string, number>();

  constructor(readonly wanted: Wanted) {
    this.findings = this.clear();
  }

  clear(): Findings {
    this.rows = 0;
    this.hasGaps = false;
    const evidence = this.wanted.columns.map(() => ({}));
    return (this.findings = { evidence, passedOver: [], summaries: [], troubles: 0 });
  }

  /** Whether the last row was a mean or the like, which further statistics tend to follow. */
  get endsInSummary(): boolean {
    const last = this.findings.summaries.at(-1);
    return last?.row === this.rows && last.statistic !== 'sum';
  }

  column(slot: number): Float64Array {
    return this.values.subarray(slot * this.capacity, slot * this.capacity + this.rows);
  }

  /** Makes room for `count` more rows. */
  reserve(count: number): void {
    if (this.rows + count <= this.capacity) return;
    const columns = this.wanted.columns.map((_, slot) => this.column(slot));
    const { lines, groups } = this;
    this.capacity = Math.max(2 * this.capacity, this.rows + count, 256);
    this.values = new Float64Array(columns.length * this.capacity);
    columns.forEach((column, slot) => this.values.set(column, slot * this.capacity));
    (this.lines = new Uint32Array(this.capacity)).set(lines);
    (this.groups = new Int32Array(this.capacity)).set(groups);
  }

  /** Adds a row from the text of its cells, by column. A row with an unreadable cell is a gap, and a trouble. */
  addRow(cells: readonly (string | undefined)[], line: number): void {
    const { columns, by } = this.wanted;
    this.reserve(1);
    const row = this.rows++;
    this.lines[row] = line;
    let trouble: Trouble | undefined;
    for (let slot = 0; slot < columns.length; slot++) {
      const text = cells[columns[slot].column] ?? '';
      const cell = readCell(text);
      let value = NaN;
      if (cell.kind === 'number') {
        observe(this.findings.evidence[slot], cell, text, line);
        value = valueIn(cell, columns[slot].syntax);
      }
      this.values[slot * this.capacity + row] = value;
      if (!Number.isNaN(value)) continue;
      this.hasGaps = true;
      if (cell.kind === 'number' || cell.kind === 'unreadable') trouble ??= { kind: 'cell', line, text, slot };
    }
    if (by !== undefined) {
      this.groups[row] = this.groupOf(cells[by] ?? '');
      this.hasGaps ||= this.groups[row] === NO_GROUP;
    }
    if (trouble) this.count(trouble);
  }

  /** Counts in rows whose values are already in place, and which are on consecutive lines. */
  addPlain(count: number, firstLine: number): void {
    const { lines } = this;
    const offset = (firstLine - this.rows) | 0;
    const end = (this.rows + count) | 0;
    for (let row = this.rows | 0; row < end; row++) lines[row] = row + offset;
    this.rows = end;
  }

  /** Adds a row that cannot be split into its cells. */
  addTrouble(trouble: Trouble): void {
    this.addRow([], trouble.line);
    this.count(trouble);
  }

  passOver(line: number, reason: string, text: string): void {
    passOver(this.findings.passedOver, { line, lastLine: line, reason, text });
  }

  groupOf(label: string): number {
    if (label === '') return NO_GROUP;
    let group = this.groupsByLabel.get(label);
    if (group === undefined) this.groupsByLabel.set(label, (group = this.labels.push(label) - 1));
    return group;
  }

  private count(trouble: Trouble): void {
    this.findings.troubles++;
    this.findings.trouble ??= { ...trouble, text: excerpt(trouble.text) };
  }
}
