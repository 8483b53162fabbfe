import type { PassedOver } from '../protocol/reading';
import type { Format } from '../protocol/request';
import { isOutOfReach, readCell, readTruth } from './cells/cell';
import type { Statistic } from './cells/summary-words';
import { observe, valueIn, type Evidence, type Sighting, type Syntax } from './cells/syntax';
import { readTime, timeKindOf } from './cells/time';
import type { Slot } from './plan';
import { excerpt, passOver } from './text/non-data';

/** What to read from each row. */
export interface Wanted {
  slots: (Slot & { syntax: Syntax })[];
  missing?: Format['missing'];
}

/** A cell or a row that cannot be read. */
export interface Trouble extends Sighting {
  kind:
    'cell' | 'extra-fields' | 'unaligned' | 'commented-row' | 'quote' | 'long-row' | 'second-table' | 'unequal-lists';
  slot?: number;
  /** A blank line or prose parts it from the rows above. */
  isApart?: boolean;
}

/** A row that may sum up others. It is not among the batch's rows unless it is `tentative`. */
export interface SummaryRow extends Sighting {
  statistic: Statistic;
  /** No label says so for sure, so it is data unless its numbers match. */
  tentative: boolean;
  /** It has no label: only its numbers and its place at the end suggest a summary. */
  isUnlabelled?: boolean;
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
  /** What ended the scan, because no row after it can be trusted. */
  fatal?: Trouble;
}

/**
 * The rows of one stretch of a source, as numbers; NaN where one is missing. A label is its index in `labels`.
 * The arrays serve one scan after another.
 */
export class Batch {
  rows = 0;
  capacity = 0;
  /** Slot after slot, each `capacity` long. */
  values = new Float64Array(0);
  lines = new Uint32Array(0);
  /** Whether any row lacks a value. */
  hasGaps = false;
  /** The rows that cannot be read. They count only if the filter keeps them. */
  troubles: (Trouble & { row: number })[] = [];
  findings: Findings;
  /** Every label met in any scan so far. */
  readonly labels: string[] = [];
  private readonly codes = new Map<string, number>();
  private readonly missing: Set<string>;

  constructor(readonly wanted: Wanted) {
    this.findings = this.clear();
    this.missing = new Set(wanted.missing?.map(String));
  }

  clear(): Findings {
    this.rows = 0;
    this.hasGaps = false;
    this.troubles = [];
    return (this.findings = { evidence: this.wanted.slots.map(() => ({})), passedOver: [], summaries: [] });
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
    const columns = this.wanted.slots.map((_, slot) => this.column(slot));
    const { lines } = this;
    this.capacity = Math.max(2 * this.capacity, this.rows + count, 256);
    this.values = new Float64Array(columns.length * this.capacity);
    columns.forEach((column, slot) => this.values.set(column, slot * this.capacity));
    (this.lines = new Uint32Array(this.capacity)).set(lines);
  }

  /** Adds a row from the text of its cells, by column. A row with an unreadable cell is a gap, and a trouble. */
  addRow(cells: readonly (string | undefined)[], line: number, isApart?: boolean): void {
    const { slots } = this.wanted;
    this.reserve(1);
    const row = this.rows++;
    this.lines[row] = line;
    for (let slot = 0; slot < slots.length; slot++) {
      const text = cells[slots[slot].column] ?? '';
      const value = this.valueOf(text, slot, line);
      this.values[slot * this.capacity + row] = value ?? NaN;
      this.hasGaps ||= value === undefined || Number.isNaN(value);
      if (value === undefined && this.troubles.at(-1)?.row !== row)
        this.troubles.push({ kind: 'cell', line, text: text.slice(0, 200), slot, row, isApart });
    }
  }

  /** What a cell gives a slot: NaN if it is missing, and undefined if it cannot be read. */
  valueOf(text: string, slot: number, line: number): number | undefined {
    const { slots } = this.wanted;
    const { column, part, syntax } = slots[slot];
    if (this.missing.has(text)) return NaN;
    if (part === 'label') return this.codeOf(text);
    if (syntax.holds === 'truth' && !Number.isNaN(readTruth(text))) return readTruth(text);
    const isTime = timeKindOf(syntax) !== undefined;
    const stamp = isTime ? readTime(text) : undefined;
    const cell = stamp ?? readCell(text);
    if (cell.kind !== 'number') {
      const isGap =
        cell.kind === 'missing' || (cell.kind === 'word' && !isOutOfReach(text) && syntax.holds !== 'truth');
      return isGap ? NaN : undefined;
    }
    if (part === 'censoring') return cell.censored ?? 0;
    if (part === 'error') return cell.error ? valueIn(cell, syntax, cell.error) : NaN;
    if (isTime && !stamp) return undefined;
    observe(this.findings.evidence[slot], cell, text, line);
    if (cell.censored && !slots.some((other) => other.column === column && other.part === 'censoring'))
      return undefined;
    const value = valueIn(cell, syntax);
    return Number.isNaN(value) ? undefined : value;
  }

  /** Gives rows that are not yet added their lines: the k-th, for `from` ≤ k < `to`, is on `line` + k. */
  number(from: number, to: number, line: number): void {
    const { lines, rows } = this;
    const offset = (line - rows) | 0;
    const end = (rows + to) | 0;
    for (let row = (rows + from) | 0; row < end; row++) lines[row] = row + offset;
  }

  /** Adds a row that cannot be split into its cells. */
  addTrouble(trouble: Trouble): void {
    this.addRow([], trouble.line);
    this.troubles.push({ ...trouble, text: excerpt(trouble.text), row: this.rows - 1 });
  }

  passOver(line: number, reason: string, text: string): void {
    passOver(this.findings.passedOver, { line, lastLine: line, reason, text });
  }

  /** NaN for a blank label. */
  codeOf(label: string): number {
    if (label === '') return NaN;
    let code = this.codes.get(label);
    if (code === undefined) this.codes.set(label, (code = this.labels.push(label) - 1));
    return code;
  }
}
