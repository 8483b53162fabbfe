import { skipLines } from '../../table/lines';
import { Window } from '../../table/scan/window';
import { pace } from './pace';
import { bytesOf, sizeOf, type Source } from './source';

const BLOCK = 1 << 18;

/** Finds lines by number. It remembers a line in each block that it has crossed, so only the first search is long. */
export class LineIndex {
  private readonly known = [{ line: 1, position: 0 }];
  private last = this.known[0];
  private readonly window: Window;
  private loaded = { start: 0, end: 0 };
  readonly size: number;

  constructor(readonly source: Source) {
    this.window = new Window(bytesOf(source));
    this.size = sizeOf(source);
  }

  /** Where a line starts, counting from 1. Past the last line, the size of the text. */
  async startOf(target: number, signal?: AbortSignal): Promise<number> {
    const nearest = this.known.findLast(({ line }) => line <= target) ?? this.known[0];
    let { line, position } = this.last.line <= target && this.last.line > nearest.line ? this.last : nearest;
    while (line < target && position < this.size) {
      await pace(signal);
      const { start, end } = this.load(position);
      const { bytes } = this.window;
      let at = position - start;
      while (line < target && at < end - start) {
        const next = skipLines(bytes, at, 1, end - start);
        // The last byte of a block may be the first half of a CRLF, or in the middle of a line.
        if (next === end - start && end < this.size) break;
        at = next;
        line++;
      }
      const isInLongLine = start + at === position && position === start;
      position = isInLongLine ? end - 1 : start + at;
      if (line < target) this.loaded = { start: 0, end: 0 };
      if (!isInLongLine && line < target && line > this.known[this.known.length - 1].line)
        this.known.push({ line, position });
    }
    if (line === target) this.last = { line, position };
    return position;
  }

  /** The start of a line as text, without its line end. */
  async textOf(line: number, characters: number, signal?: AbortSignal): Promise<string> {
    const [start, end] = [await this.startOf(line, signal), await this.startOf(line + 1, signal)];
    const text = new Window(bytesOf(this.source)).load(start, Math.min(end, start + 4 * characters)).text();
    return text.replace(/^\ufeff|[\r\n]+$/g, '');
  }

  private load(position: number): { start: number; end: number } {
    if (position < this.loaded.start || position >= this.loaded.end) {
      this.loaded = { start: position, end: Math.min(position + BLOCK, this.size) };
      this.window.load(position, this.loaded.end);
    }
    return this.loaded;
  }
}
