/** Bytes that can be read from any position. */
export interface Bytes {
  /** A `TextDecoder` label. The encoding must write ASCII as ASCII does. */
  encoding: string;
  /** Fills `into` from `position` on. */
  read(position: number, into: Uint8Array): void;
}

/** Lets the scanner read a word past any byte. */
const PADDING = 16;

/** A stretch of the bytes, copied into a buffer that is used again and again. A line feed follows its end. */
export class Window {
  bytes = new Uint8Array(0);
  view = new DataView(this.bytes.buffer);
  /** Where the stretch starts in the source. */
  start = 0;
  length = 0;
  private readonly decoder: InstanceType<typeof TextDecoder>;

  constructor(private readonly source: Bytes) {
    this.decoder = new TextDecoder(source.encoding, { ignoreBOM: true });
  }

  load(start: number, end: number): this {
    this.start = start;
    this.length = end - start;
    if (this.bytes.length < this.length + PADDING) {
      this.bytes = new Uint8Array(this.length + PADDING);
      this.view = new DataView(this.bytes.buffer);
    }
    this.source.read(start, this.bytes.subarray(0, this.length));
    this.bytes.fill(0x0a, this.length, this.length + PADDING);
    return this;
  }

  text(start: number = 0, end: number = this.length): string {
    return this.decoder.decode(this.bytes.subarray(start, end));
  }
}
