import { ASIDE_STARTS } from '../asides';
import { readCell } from '../cells/cell';
import { statisticNamed, SUMMARY_WORDS } from '../cells/summary-words';
import type { TableRules } from '../layout';
import { CR, LF } from '../lines';
import { cellOf } from '../split';
import { NO_GROUP, type Batch } from './batch';
import { readDecimal } from './decimal';
import { endOfField, passAligned, passFields, pastBlanks, QUOTE, SPACE } from './fields';
import { Memo } from './memo';
import type { Window } from './window';

/** A place in the text. Lines count from 0. */
export interface Cursor {
  at: number;
  line: number;
}

/** What to do at a column, besides reading it into a slot, which is given by the slot's number. */
const GROUP = -1;
const NOTHING = -2;
/** In place of a decimal mark, it leaves every number with a fraction to the general path. */
const NO_MARK = -1;

/**
 * The scanner's fast path: it takes rows from bytes to doubles for as long as they are plain. It decides nothing.
 * At anything unusual it stops before the row, and `readRow` reads that row as text.
 */
export class PlainRows {
  /** For each column that needs a look: the separators to pass to get there, what to do, and whether it is a label. */
  private readonly steps: Int32Array;
  /** The separators between the last of those columns and the end of the row. */
  private readonly rest: number;
  private readonly separator: number;
  private readonly marks: Int32Array;
  private readonly asideStarts = new Uint8Array(256);
  private readonly groups: Memo;
  private readonly gaps: Memo;
  private readonly summaries: Memo;

  /** Whether rows of this kind can be plain at all. */
  static suit({ irregular, framed, joinsUnits, separator }: TableRules, { wanted }: Batch): boolean {
    const simple = !irregular && !framed && !joinsUnits && /^[\t -!#-*,/:-@[-`{-~]?$/.test(separator);
    return simple && wanted.columns.every(({ column, syntax }) => !syntax.unit && column !== wanted.by);
  }

  constructor(
    private readonly rules: TableRules,
    private readonly window: Window,
    private readonly batch: Batch,
  ) {
    const { columns, by } = batch.wanted;
    const actions = new Map(rules.labelColumns.map((column) => [column, NOTHING]));
    columns.forEach(({ column }, slot) => actions.set(column, slot));
    if (by !== undefined) actions.set(by, GROUP);
    const visits = [...actions].sort(([a], [b]) => a - b);
    this.steps = Int32Array.from(
      visits.flatMap(([column, action], i) => {
        const isLabel = action < 0 && rules.labelColumns.includes(column);
        return [column - (visits[i - 1]?.[0] ?? 0), action, +isLabel];
      }),
    );
    this.rest = rules.fields - 1 - (visits.at(-1)?.[0] ?? 0);
    // A single column has no separator, and so gets one that text does not hold.
    this.separator = rules.separator ? rules.separator.charCodeAt(0) : 0x7f;
    this.marks = new Int32Array(columns.length);
    for (const start of ASIDE_STARTS) this.asideStarts[start.charCodeAt(0)] = +(rules.comments || start !== '#');

    const cell = (start: number, end: number): string => cellOf(window.text(start, end));
    this.groups = new Memo((start, end) => batch.groupOf(cell(start, end)));
    this.gaps = new Memo((start, end) => +(readCell(cell(start, end)).kind === 'missing'));
    this.summaries = new Memo((start, end) => +(statisticNamed(cell(start, end)) !== undefined));
  }

  /** Moves the cursor past the plain rows that start before `stop`, or until the batch is full. */
  read(cursor: Cursor, stop: number): void {
    if (!this.chooseMarks()) return;
    const { steps, rest, separator, marks, asideStarts, batch } = this;
    const { view, length } = this.window;
    const { values, lines, groups, capacity } = batch;
    const aligned = separator === SPACE;
    const padding = this.rules.fields - this.rules.width;
    const summaryStarts = (SUMMARY_STARTS ??= findSummaryStarts());
    const firstLine = cursor.line - batch.rows;
    let start = cursor.at;
    let row = batch.rows;

    rows: for (; start < stop && row < capacity; row++) {
      let at = aligned ? pastBlanks(view, start) : start;
      if (asideStarts[view.getUint8(at)] !== 0) break;
      let hasGap = false;
      for (let step = 0; step < steps.length; step += 3) {
        const skip = steps[step];
        const action = steps[step + 1];
        if (skip > 0) {
          at = aligned ? passAligned(view, at, skip, false) : passFields(view, at, skip, separator, false);
          if (at < 0) break rows;
        }
        if (steps[step + 2] !== 0 && summaryStarts[startKey(view, at)] !== 0 && this.isSummary(at)) break rows;
        if (action >= 0) {
          const index = action * capacity + row;
          const end = readDecimal(view, at, marks[action], values, index);
          const next = end < 0 ? 0 : view.getUint8(end);
          at = next === separator || next === LF || next === CR ? end : this.readPadded(at, action, index);
          if (at < 0) break rows;
          if (at !== end && Number.isNaN(values[index])) hasGap = true;
        } else if (action === GROUP) {
          const end = endOfField(view, at, separator);
          if (end < 0) break rows;
          if ((groups[row] = this.groups.get(view, at, end)) === NO_GROUP) hasGap = true;
          at = end;
        }
      }
      if (rest > 0 || view.getUint8(at) !== LF) {
        at = aligned ? passAligned(view, at, rest, true) : passFields(view, at, rest, separator, true);
      }
      // A row that reaches the end of the window may go on beyond it.
      if (at < 0 || at + 1 >= length) break;
      for (let back = 1; back <= padding; back++) if (view.getUint8(at - back) !== separator) break rows;
      if (hasGap) {
        if (!this.hasContent(start, at)) break;
        batch.hasGaps = true;
      }
      lines[row] = firstLine + row;
      start = at + (view.getUint16(at, true) === 0x0a0d ? 2 : 1);
    }
    cursor.at = start;
    cursor.line = firstLine + row;
    batch.rows = row;
  }

  /** While a column's unit or decimal mark is open, the cells that could settle it must be seen as text. */
  private chooseMarks(): boolean {
    const { wanted, findings } = this.batch;
    return wanted.columns.every(({ syntax }, slot) => {
      const { first, proof } = findings.evidence[slot];
      const mark = syntax.mark.charCodeAt(0);
      const settled = syntax.trusted || proof?.mark === syntax.mark;
      this.marks[slot] = settled && mark !== this.separator ? mark : NO_MARK;
      return syntax.unit !== undefined || first !== undefined;
    });
  }

  /** Reads a number in spaces or quotes, or a gap as NaN. Returns where the field ends, or -1. */
  private readPadded(start: number, slot: number, index: number): number {
    const { view } = this.window;
    const { values } = this.batch;
    const end = endOfField(view, start, this.separator);
    if (end < 0) return -1;
    let [from, to] = [start, end];
    while (from < to && view.getUint8(from) === SPACE) from++;
    while (from < to && view.getUint8(to - 1) === SPACE) to--;
    if (to - from > 1 && view.getUint8(from) === QUOTE && view.getUint8(to - 1) === QUOTE)
      [from, to] = [from + 1, to - 1];
    if (from < to) {
      if (view.getUint16(from, true) !== 0x2d2b && view.getUint8(from) === 0x2b) from++;
      if (readDecimal(view, from, this.marks[slot], values, index) === to) return end;
      if ((view.getUint8(to - 1) - 0x30) >>> 0 < 10 || this.gaps.get(view, start, end) === 0) return -1;
    }
    values[index] = NaN;
    return end;
  }

  private isSummary(start: number): boolean {
    const end = endOfField(this.window.view, start, this.separator);
    return end < 0 || this.summaries.get(this.window.view, start, end) !== 0;
  }

  /** Without a letter or a digit, a row with gaps may be blank, a rule or an ellipsis. */
  private hasContent(start: number, end: number): boolean {
    const { bytes } = this.window;
    for (let at = start; at < end; at++) {
      if ((bytes[at] - 0x30) >>> 0 < 10 || ((bytes[at] | 0x20) - 0x61) >>> 0 < 26) return true;
    }
    return false;
  }
}

/** Flags the `startKey` of every label that may be a summary word. Built on first use. */
let SUMMARY_STARTS: Uint8Array | undefined;

/** A hash of a label's first three bytes, whatever their case, after any quote, spaces or emphasis. */
function startKey(view: DataView, at: number): number {
  for (let byte; (byte = view.getUint8(at)) <= 0x2a && byte >= SPACE;) at++;
  return Math.imul((view.getInt32(at, true) & 0xffffff) | 0x202020, 0x9e3779b1) >>> 18;
}

function findSummaryStarts(): Uint8Array {
  const flags = new Uint8Array(1 << 14);
  const bytes = new Uint8Array(8);
  const [view, encoder] = [new DataView(bytes.buffer), new TextEncoder()];
  for (const word of SUMMARY_WORDS.keys()) {
    const spellings = [word, word.toUpperCase(), word[0].toUpperCase() + word.slice(1), word.replace(' ', '.')];
    const endings = word.length < 3 ? [...'\t\n\r "*,.:;|'] : [''];
    for (const text of spellings.flatMap((spelling) => endings.map((ending) => spelling + ending))) {
      encoder.encodeInto(text, bytes);
      flags[startKey(view, 0)] = 1;
    }
  }
  return flags;
}
