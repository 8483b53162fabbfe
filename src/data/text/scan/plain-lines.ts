import type { Batch } from '../../batch';
import { clean } from '../../cells/cell';
import { isDigit } from '../byte';
import { fieldsOf, RowBuilder, whyNoRow, type Entry } from '../fields';
import type { LogRules } from '../layout';
import { endOfLine, pastLineEnd } from '../lines';
import { excerpt } from '../non-data';
import { cellOfValue, type Token } from '../values';
import { categoryOf, stepsOf, type PlacedStep } from './line-shape';
import { PlainCells } from './plain-cells';
import { Kind, MOST_STEPS, ShapeTrie, STEP_STARTS } from './shape-trie';
import { BOUNDS, BYTES } from './stage';
import type { Cursor, Window } from './window';

/** What the lines of one shape hold. */
interface Shape {
  steps: number;
  rows: number;
  /** For each entry in `BOUNDS` of those rows, a step and an offset from its start. */
  places: Int32Array;
  isBlank: boolean;
}

/** How many lines are taken at once, and how many entries of `BOUNDS` their rows, or those of one, may fill. */
const MOST_LINES = 512;
const MOST_ENTRIES = 4096;
/** A longer line is read as text. */
const LONGEST_LEARNT = 16_000;
/**
 * Learning a shape costs as much as reading several lines as text, so it is paid for from a credit. Each line that
 * fits a shape earns some, and each that does not earns a little, lest a log that changes be given up for good.
 */
const CREDIT = { start: 64 * 256, cost: 256, fit: 16, misfit: 2 };

/**
 * The scanner's fast path in a log. It decides nothing: the fields of the first line of each shape are found by
 * `fieldsOf`, and later lines are only checked against that shape, in bytes. It stops before any other line.
 */
export class PlainLines {
  private readonly columns: number[];
  private readonly cells: PlainCells;
  private trie: ShapeTrie<Shape>;
  private credit = CREDIT.start;
  private appetite = 1;
  /** The lines at hand: their shapes, and where each starts and, after the last, where the next would. */
  private readonly shapes: Shape[] = [];
  private readonly starts = new Int32Array(MOST_LINES + 1);

  constructor(
    private readonly rules: LogRules,
    private readonly window: Window,
    private readonly batch: Batch,
  ) {
    this.columns = [...new Set(batch.wanted.slots.map(({ column }) => column))];
    this.trie = this.newTrie();
    this.cells = new PlainCells(
      {
        stride: 2 * this.columns.length,
        entryOf: (column) => 2 * this.columns.indexOf(column),
        cellOf: (start, end) => cellOfValue(window.text(start, end)),
        arePadded: false,
        isUnusual: () => false,
        isRow: () => true,
      },
      batch,
    );
  }

  /** Moves the cursor past the lines of known shapes that start before `stop`. */
  read(cursor: Cursor, stop: number): void {
    if (!this.cells.areSettled()) return;
    while (cursor.at < stop) {
      const tried = this.appetite;
      const { lines, rows, isStuck } = this.find(cursor, stop, tried);
      const taken = this.take(lines, this.cells.read(rows), cursor.line);
      cursor.at = this.starts[taken];
      cursor.line += taken;
      if (cursor.at >= stop) return;
      this.appetite = taken < lines ? taken + 1 : Math.min(2 * tried, MOST_LINES);
      if (isStuck || taken < lines) return;
    }
  }

  /** Finds the cells of up to `most` lines. It is stuck at a line of no known shape, or one that may be cut. */
  private find({ at, line }: Cursor, stop: number, most: number): { lines: number; rows: number; isStuck: boolean } {
    const bounds = BOUNDS;
    const stepStarts = STEP_STARTS;
    const { batch, shapes, starts } = this;
    const { length } = this.window;
    let lines = 0;
    let rows = 0;
    let entry = 0;
    batch.reserve(MOST_ENTRIES);
    for (; lines < most && at < stop && entry < MOST_ENTRIES; lines++) {
      starts[lines] = at;
      const shape = this.trie.match(at) ?? this.learn(at);
      if (!shape || stepStarts[shape.steps] + 1 >= length) return { lines, rows, isStuck: true };
      const { places } = shape;
      for (let i = 0; i < places.length; i += 2) bounds[entry++] = stepStarts[places[i]] + places[i + 1];
      for (let row = 0; row < shape.rows; row++) batch.lines[batch.rows + rows++] = line + lines;
      shapes[lines] = shape;
      at = pastLineEnd(BYTES, stepStarts[shape.steps]);
    }
    starts[lines] = at;
    return { lines, rows, isStuck: false };
  }

  /** Adds to the batch the lines all of whose rows have been read, and returns how many those are. */
  private take(lines: number, rows: number, firstLine: number): number {
    const { batch, shapes } = this;
    let line = 0;
    for (; line < lines && shapes[line].rows <= rows; line++) {
      rows -= shapes[line].rows;
      batch.rows += shapes[line].rows;
      if (shapes[line].rows === 0) this.passOver(line, firstLine + line);
    }
    this.credit = Math.min(this.credit + CREDIT.fit * line, CREDIT.start);
    return line;
  }

  /** The text is decoded only for the few lines that get listed. */
  private passOver(index: number, line: number): void {
    const [start, end] = [this.starts[index], this.starts[index + 1]];
    const { passedOver } = this.batch.findings;
    const listed = passedOver.length;
    let at = start;
    while (at < end && !isDigit(BYTES[at])) at++;
    this.batch.passOver(line, whyNoRow(at < end, this.shapes[index].isBlank), '');
    if (passedOver.length > listed) passedOver[listed].text = excerpt(this.window.text(start, end));
  }

  /** Adds the shape of the line that starts here, and matches the line again. */
  private learn(start: number): Shape | undefined {
    this.credit += CREDIT.misfit;
    if (this.credit < CREDIT.cost) return undefined;
    this.credit -= CREDIT.cost;
    const end = endOfLine(BYTES, start, this.window.length);
    if (end - start > LONGEST_LEARNT) return undefined;
    const text = this.window.text(start, end);
    const line = clean(text);
    if (line !== text.trim()) return undefined;

    const tokens: Token[] = [];
    const fields = fieldsOf(line, this.rules, tokens);
    const rows: (Entry | undefined)[][] = [];
    let isRefused = false;
    const builder = new RowBuilder(this.rules.keys, this.batch.wanted, {
      add: (cells) => rows.push(cells),
      refuse: () => (isRefused = true),
    });
    for (const field of fields) builder.add(field, 0);
    builder.flush();

    const indent = text.indexOf(line);
    const blanks = (from: number, to: number): PlacedStep[] =>
      from < to ? [{ step: { kind: Kind.Fixed, text: text.slice(from, to) }, start: from - indent }] : [];
    const steps = [
      ...blanks(0, indent),
      ...stepsOf(line, tokens, fields, this.rules),
      ...blanks(indent + line.length, text.length),
    ];
    const ends = [...steps, { start: text.length - indent }];
    const places = rows.flatMap((cells) => this.columns.flatMap((column) => placesOf(cells[column], line, ends)));
    if (isRefused || places.some(Number.isNaN) || steps.length > MOST_STEPS || places.length > 2 * MOST_ENTRIES)
      return undefined;
    const shape = { steps: steps.length, rows: rows.length, places: Int32Array.from(places), isBlank: line === '' };
    const bare = steps.map(({ step }) => step);
    if (!this.trie.add(bare, shape)) this.trie = this.newTrie();
    return this.trie.match(start);
  }

  private newTrie(): ShapeTrie<Shape> {
    return new ShapeTrie((start, end) => categoryOf(this.window.text(start, end), this.rules));
  }
}

/** The step and the offset of the byte before a cell, and of its end. NaN if the shape does not fix them. */
function placesOf(cell: Entry | undefined, line: string, steps: (Partial<PlacedStep> & { start: number })[]): number[] {
  if (!cell) return [0, -1, 0, 0];
  const placeOf = (at: number, index: number): number[] => {
    const { step, start } = steps[index];
    return [index, at === start || step?.kind === Kind.Fixed ? Buffer.byteLength(line.slice(start, at)) : NaN];
  };
  const end = cell.start + cell.text.length;
  const [first, offset] = placeOf(
    cell.start,
    steps.findIndex(({ start }, i) => start === cell.start || steps[i + 1]?.start > cell.start),
  );
  const last = placeOf(
    end,
    steps.findLastIndex(({ start }) => start <= end),
  );
  return line.startsWith(cell.text, cell.start) ? [first, offset - 1, ...last] : [NaN];
}
