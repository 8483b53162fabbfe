import { excerpt } from '../non-data';
import type { Rules, TableRules } from '../layout';
import { LIMITS } from '../../limits';
import { countLineEnds, endOfLine, skipLines } from '../lines';
import { logReader, readList } from '../fields';
import { splitRow } from '../split';
import { Batch, type Wanted } from '../../batch';
import { PlainCells } from './plain-cells';
import { PlainLines } from './plain-lines';
import { PlainRows } from './plain-rows';
import { commentedRow, readRow, tableAside } from './row';
import { guessRowStart } from './row-start';
import { BYTES } from './stage';
import { Window, type Bytes, type Cursor } from './window';

/** Where the rows are and how to read them. Positions count bytes. */
export interface Scan extends Wanted {
  rules: Rules;
  start: number;
  end: number;
  /** Rows from here on are footers. */
  footer: number;
  /** And from here up to the footers, they may be totals with no label. */
  closing: number;
  /** Whether lines that start like comments and fit the table are comments. Undefined makes each a trouble. */
  comments?: boolean;
  /** Where the rows start that are known to be totals, though their labels only mention one. */
  totals: number[];
}

/**
 * The rows that start after `start`, up to and including `end`. Where the first starts is guessed, which a quoted
 * line break can upset; given `from`, they start there. It spans at most `LONGEST_RANGE`.
 */
export interface Range {
  start: number;
  end: number;
  from?: number;
}

/** Where the rows of a range turned out to be. If `from` is the `to` of the range before, the guess was right. */
export interface Extent {
  from: number;
  to: number;
  lines: number;
}

/** Reads ranges of one text into a batch, in any order. */
export class Scanner {
  readonly batch: Batch;
  private readonly window: Window;
  private readonly fastPath?: PlainRows | PlainLines;
  private readonly readLogLine?: (text: string, line: number) => void;
  /** How far past a range the window reaches, to hold the range's last row. It grows when a row needs more. */
  private overhang = 4096;
  private lastBlank = NaN;
  /** Whether cells are known to hold line breaks. */
  private isMultiline: boolean;
  private readonly totals: Set<number>;

  constructor(
    source: Bytes,
    private readonly scan: Scan,
  ) {
    const { rules } = scan;
    this.batch = new Batch(scan);
    this.window = new Window(source, BYTES);
    this.totals = new Set(scan.totals);
    if (rules.kind === 'log') this.readLogLine = logReader(rules, this.batch);
    this.isMultiline = rules.kind === 'table' && rules.multiline;
    if (!PlainCells.suit(this.batch)) return;
    if (rules.kind === 'log') this.fastPath = new PlainLines(rules, this.window, this.batch);
    if (rules.kind === 'table' && PlainRows.suit(rules)) this.fastPath = new PlainRows(rules, this.window, this.batch);
  }

  /** A list has only one range. */
  read(range: Range): Extent {
    const { rules, start, end } = this.scan;
    if (rules.kind === 'list') {
      this.batch.clear();
      return { from: start, to: end, lines: readList(this.window.load(start, end).text(), rules, this.batch) };
    }
    for (;;) {
      const extent = this.tryRange(range);
      if (extent) return extent;
      this.overhang = Math.min(4 * this.overhang, LIMITS.rowBytes + 2);
    }
  }

  /** Undefined if the last row goes on beyond the window. */
  private tryRange({ start, end, from }: Range): Extent | undefined {
    const { window, batch, scan } = this;
    const { bytes, length } = window.load(start, Math.min(end + this.overhang, scan.end));
    const isWhole = start + length === scan.end;
    const separator = this.isMultiline && scan.rules.kind === 'table' ? scan.rules.separator : undefined;
    const first = from === undefined ? guessRowStart(bytes, length, separator) : from - start;
    const stop = Math.min(end - start + 1, length);
    const cursor: Cursor = { at: first, line: 0 };
    const findings = batch.clear();
    this.lastBlank = NaN;

    while (cursor.at < stop && !findings.fatal) {
      if (!batch.endsInSummary) this.fastPath?.read(cursor, Math.min(stop, scan.closing - start));
      if (cursor.at >= stop) break;
      const { at, line } = cursor;
      const closed = this.readAsText(cursor, start + at >= scan.footer);
      const isCut = cursor.at >= length && !isWhole;
      const isLong = cursor.at - at > LIMITS.rowBytes;
      if (isCut && !isLong) return undefined;
      if (isLong || !closed) {
        findings.fatal = {
          kind: closed ? 'long-row' : 'quote',
          line,
          text: excerpt(window.text(at, at + 100).split(/[\r\n]/)[0]),
        };
      }
    }
    this.isMultiline ||= this.fastPath instanceof PlainRows && this.fastPath.hasMetBreak;
    return { from: start + first, to: start + Math.min(cursor.at, length), lines: cursor.line };
  }

  /** Reads one row and moves past it. False if its quotes do not close as they should. */
  private readAsText(cursor: Cursor, isFooter: boolean): boolean {
    const { window, batch } = this;
    const { rules } = this.scan;
    const { at, line } = cursor;
    const end = endOfLine(window.bytes, at, window.length);
    cursor.at = skipLines(window.bytes, end, 1, window.length);
    cursor.line++;
    if (end - at > LIMITS.rowBytes) return true;
    let text = end > at ? window.text(at, end) : '';
    if (rules.kind !== 'table') {
      this.readLogLine?.(text, line);
      return true;
    }
    let nonData = tableAside(text, rules) ?? (isFooter ? 'footer' : undefined);
    const row = nonData === 'comment' && !this.scan.comments ? commentedRow(text, rules) : undefined;
    if (row !== undefined && this.scan.comments === undefined) {
      batch.addTrouble({ kind: 'commented-row', line, text });
      return true;
    }
    if (row !== undefined) [text, nonData] = [row, undefined];
    if (!nonData) return this.readTableRow(text, { at, line }, cursor, rules);
    if (nonData === 'blank' || this.lastBlank === line - 1) this.lastBlank = line;
    batch.passOver(line, nonData, text);
    return true;
  }

  private readTableRow(text: string, start: Cursor, cursor: Cursor, rules: TableRules): boolean {
    const { window } = this;
    let row = splitRow(text, rules);
    if (row.broken === 'open') {
      for (let more = 1; row.broken === 'open' && cursor.at < window.length; more *= 4) {
        cursor.at = skipLines(window.bytes, cursor.at, more, window.length);
        text = window.text(start.at, cursor.at);
        row = splitRow(text, rules);
      }
      if (row.broken === 'open') return false;
      text = text.slice(0, row.end);
      const lines = countLineEnds(text) + 1;
      cursor.at = skipLines(window.bytes, start.at, lines, window.length);
      cursor.line = start.line + lines;
    }
    if (row.broken) return false;
    const { cells, bounds, end } = row;
    const afterBlank = this.lastBlank === start.line - 1;
    const position = window.start + start.at;
    const isTotal = this.totals.has(position);
    const isClosing = position >= this.scan.closing;
    const kind = readRow(
      { cells, bounds, end, text, line: start.line, position, afterBlank, isClosing, isTotal },
      rules,
      this.batch,
    );
    // A title between a blank line and a header does not join them to the rows above.
    if (kind === 'prose' && afterBlank) this.lastBlank = start.line;
    return true;
  }
}
