import { Byte } from '../byte';

/** Bytes that can be read from any position. */
export interface Bytes {
  /** A `TextDecoder` label. The encoding must write ASCII as ASCII does. */
  encoding: string;
  /** Fills `into` from `position` on. */
  read(position: number, into: Uint8Array): void;
}

/** Lets the scanner read a block of words past any byte. */
const PADDING = 64;

/** A stretch of the bytes, copied into a buffer that is used again and again. Line feeds follow its end. */
export class Window {
  /** Where the stretch starts in the source. */
  start = 0;
  length = 0;
  private readonly decoder: InstanceType<typeof TextDecoder>;

  /** A buffer that is too small for a stretch is replaced. */
  constructor(
    private readonly source: Bytes,
    public bytes: Uint8Array = new Uint8Array(0),
  ) {
    this.decoder = new TextDecoder(source.encoding, { ignoreBOM: true });
  }

  load(start: number, end: number): this {
    this.start = start;
    this.length = end - start;
    if (this.bytes.length < this.length + PADDING) this.bytes = new Uint8Array(this.length + PADDING);
    this.source.read(start, this.bytes.subarray(0, this.length));
    this.bytes.fill(Byte.LineFeed, this.length, this.length + PADDING);
    return this;
  }

  text(start: number = 0, end: number = this.length): string {
    return this.decoder.decode(this.bytes.subarray(start, end));
  }
}
