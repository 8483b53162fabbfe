import { skipLines } from './lines';
import { Window } from './scan/window';
import { pace } from '../../threads/pace';
import { bytesOf, sizeOf, type Source } from './bytes';

/** A position in a text, and the line that it is on, from 1. */
interface LineStart {
  line: number;
  position: number;
}

const BLOCK = 1 << 18;

/** Finds lines by number. It remembers a line in each block that it has crossed, so only the first search is long. */
export class LineIndex {
  private readonly known: LineStart[];
  private last: LineStart;
  private readonly size: number;
  private readonly block: Window;
  private readonly line: Window;

  /** Line 1 is at `start`. */
  constructor(
    readonly source: Source,
    start: number = 0,
  ) {
    this.known = [(this.last = { line: 1, position: start })];
    this.size = sizeOf(source);
    this.block = new Window(bytesOf(source));
    this.line = new Window(bytesOf(source));
  }

  /** Where a line starts. Past the last line, the size of the text. */
  async startOf(target: number, signal?: AbortSignal): Promise<number> {
    const nearest = this.known.findLast(({ line }) => line <= target) ?? this.known[0];
    let mark = this.last.line <= target && this.last.line > nearest.line ? this.last : nearest;
    while (mark.line < target && mark.position < this.size) {
      await pace(signal);
      mark = this.advance(mark, target);
    }
    if (mark.line === target) this.last = mark;
    return mark.position;
  }

  /** At most so many bytes of a line as text, without its line end. */
  async textOf(line: number, bytes: number, signal?: AbortSignal): Promise<string> {
    const [start, end] = [await this.startOf(line, signal), await this.startOf(line + 1, signal)];
    const text = this.line.load(start, Math.min(end, start + bytes)).text();
    return text.replace(/^\ufeff|\r?\n$|\r$/g, '');
  }

  /** Goes on to the target line, or to the end of a block. */
  private advance({ line, position }: LineStart, target: number): LineStart {
    const { block, known, size } = this;
    const isLoaded = position >= block.start && position < block.start + block.length - 1;
    const { bytes, start, length } = isLoaded ? block : block.load(position, Math.min(position + BLOCK, size));
    const firstLine = line;
    let at = position - start;
    for (; line < target && at < length; line++) {
      const next = skipLines(bytes, at, 1, length);
      if (next === length && start + length < size) {
        if (line > firstLine && line > known[known.length - 1].line) known.push({ line, position: start + at });
        // The last byte of a block may be the first half of a CRLF, so the next block starts with it.
        return { line, position: start + length - 1 };
      }
      at = next;
    }
    return { line, position: start + at };
  }
}
