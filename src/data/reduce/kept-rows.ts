import { pace } from '../../threads/pace';

/** Rows as one array for each series, with their lines. */
export interface Rows {
  columns: Float64Array[];
  lines: Uint32Array;
}

const LARGEST_PAGE = 1 << 16;
/** Up to this many rows, copying one at a time is quicker than making views. */
const COPIED_SINGLY = 32;
/** From this many rows, the arrays are in shared memory, so that posting them to a worker copies nothing. */
const SHARED_FROM = 1024;

/**
 * The rows kept of one group: all of them, or after `halve` one drawn at random from each run of 2, 4, 8… rows.
 * That is a uniform sample which spreads evenly over the data and cannot fall in step with a period in it.
 */
export class KeptRows {
  count = 0;
  private pages: Rows[] = [];
  /** How many rows of the last page are still free. */
  private free = 0;
  private stride = 1;
  /** How many rows to pass before the next that is kept, and how many of its run come after that. */
  private ahead = 0;
  private behind = 0;

  /** `random` gives numbers in [0, 1). With `room` for all the rows from the start, they need no joining. */
  constructor(
    private readonly width: number,
    private readonly random: () => number,
    private readonly room: number,
  ) {
    this.free = room;
    if (room > 0) this.pages.push(allocate(width, room, memoryFor(room)));
  }

  /** Takes in the next rows of the group, which lie from `start` to `end` in `rows`. */
  add(rows: Rows, start: number, end: number): void {
    let row = start + this.ahead;
    while (row < end) {
      const page = this.pageWithRoom(Math.ceil((end - row) / this.stride));
      const at = page.lines.length - this.free;
      const taken = this.stride === 1 && end - row > COPIED_SINGLY ? Math.min(this.free, end - row) : 1;
      if (taken > 1) copy(rows, row, row + taken, page, at);
      else {
        for (let series = 0; series < this.width; series++) page.columns[series][at] = rows.columns[series][row];
        page.lines[at] = rows.lines[row];
      }
      this.free -= taken;
      this.count += taken;
      row += taken + this.behind + this.draw();
    }
    this.ahead = row - end;
  }

  /** Keeps one of each two rows, and from now on half as many. */
  async halve(signal?: AbortSignal): Promise<void> {
    const [pages, stride] = [this.filledPages(), this.stride];
    Object.assign(this, { count: 0, pages: [], free: 0, stride: 2 });
    this.ahead = this.draw();
    for (const page of pages) {
      this.add(page, 0, page.lines.length);
      await pace(signal);
    }
    this.stride = 2 * stride;
    this.ahead = this.draw();
  }

  async join(signal?: AbortSignal): Promise<Rows> {
    if (this.room > 0) return this.filledPages()[0];
    const whole = allocate(this.width, this.count, memoryFor(this.count));
    let at = 0;
    for (const page of this.filledPages()) {
      copy(page, 0, page.lines.length, whole, at);
      at += page.lines.length;
      await pace(signal);
    }
    return whole;
  }

  /** Picks the row to keep in the next run. */
  private draw(): number {
    const place = this.stride === 1 ? 0 : Math.floor(this.random() * this.stride);
    this.behind = this.stride - 1 - place;
    return place;
  }

  private pageWithRoom(expected: number): Rows {
    if (this.free === 0) {
      this.free = Math.min(Math.max(this.count, expected, 8), Math.ceil(LARGEST_PAGE / this.width));
      this.pages.push(allocate(this.width, this.free, ArrayBuffer));
    }
    return this.pages[this.pages.length - 1];
  }

  private filledPages(): Rows[] {
    return this.pages.map(({ columns, lines }, page) => {
      const filled = lines.length - (page === this.pages.length - 1 ? this.free : 0);
      return { columns: columns.map((column) => column.subarray(0, filled)), lines: lines.subarray(0, filled) };
    });
  }
}

type Memory = new (bytes: number) => ArrayBufferLike;

function memoryFor(rows: number): Memory {
  return rows >= SHARED_FROM ? SharedArrayBuffer : ArrayBuffer;
}

function allocate(width: number, rows: number, Memory: Memory): Rows {
  const columns = Array.from({ length: width }, () => new Float64Array(new Memory(8 * rows)));
  return { columns, lines: new Uint32Array(new Memory(4 * rows)) };
}

function copy(from: Rows, start: number, end: number, to: Rows, at: number): void {
  from.columns.forEach((column, series) => to.columns[series].set(column.subarray(start, end), at));
  to.lines.set(from.lines.subarray(start, end), at);
}
