import { Byte } from '../byte';

/** UTF-8 that can be read from any position. */
export interface Bytes {
  /** Fills `into` from `position` on. */
  read(position: number, into: Uint8Array): void;
}

/** A place in a window. Lines count from 0. */
export interface Cursor {
  at: number;
  line: number;
}

/** Lets the scanner read a block of words past any byte. */
const PADDING = 64;
const UTF_8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** A stretch of the bytes, copied into a buffer that is used again and again. Line feeds follow its end. */
export class Window {
  /** Where the stretch starts in the source. */
  start = 0;
  length = 0;

  /** A buffer that is too small for a stretch is replaced. */
  constructor(
    private readonly source: Bytes,
    public bytes: Uint8Array = new Uint8Array(0),
  ) {}

  load(start: number, end: number): this {
    this.start = start;
    this.length = end - start;
    if (this.bytes.length < this.length + PADDING) this.bytes = new Uint8Array(this.length + PADDING);
    this.source.read(start, this.bytes.subarray(0, this.length));
    this.bytes.fill(Byte.LineFeed, this.length, this.length + PADDING);
    return this;
  }

  text(start: number = 0, end: number = this.length): string {
    return UTF_8.decode(this.bytes.subarray(start, end));
  }
}
