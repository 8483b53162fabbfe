/* eslint-disable @typescript-eslint/no-unsafe-enum-comparison -- the enums are names for numbers */
import { Byte, isDigit } from '../byte';
import { Memo } from './memo';
import { BYTES, VIEW } from './stage';

/** Sets of bytes, as bits. */
export const enum Chars {
  Digit = 1,
  Hex = 2,
  Letter = 4,
  /** Letters, digits and the underscore. */
  Name = 8,
  /** Those and `./-`. */
  Path = 16,
  /** Printable ASCII but for spaces, quotes, commas and semicolons. */
  Plain = 32,
  Blank = 64,
}

/** In a fixed text, it stands for any digit. */
export const ANY_DIGIT = '\0';

/** One part of a line's shape. Each takes as many bytes as it can. */
export type Step =
  | { kind: Kind.Fixed; text: string }
  | { kind: Kind.Run; chars: Chars; least: number; most: number }
  | { kind: Kind.Word; chars: Chars; category: number }
  | { kind: Kind.Quoted; quote: number }
  | { kind: Kind.Decimal };

export const enum Kind {
  Fixed,
  Run,
  /** A run that must be of one category. */
  Word,
  /** What stands between two quotes. */
  Quoted,
  /** Such as `-12.5e3`. */
  Decimal,
  End,
}

/** The entries of a node. */
const enum Node {
  Kind,
  A,
  B,
  C,
  Child,
  Sibling,
  Size,
}

export const MOST_STEPS = 1024;
const MOST_NODES = 1 << 15;
const MOST_WORDS = 1 << 18;
/** Within these, no pattern for a line's values meets a limit of its own, and no number overflows. */
const enum Longest {
  Digits = 25,
  Quoted = 2000,
}

const CHARS = Uint8Array.from({ length: 256 }, (_, byte) =>
  [/\d/, /[\da-f]/i, /[A-Za-z]/, /\w/, /[\w./-]/, /(?!["',;])[!-~]/, /[ \t]/].reduce(
    (bits, pattern, bit) => bits | (Number(pattern.test(String.fromCharCode(byte))) << bit),
    0,
  ),
);

/** After a match, where each of its steps starts, and last where the line ends. */
export const STEP_STARTS = new Int32Array(MOST_STEPS + 2);
const PATH = new Int32Array(MOST_STEPS + 2);

/** The shapes of lines, joined where they start alike, so that a line is checked against all of them in about one pass. */
export class ShapeTrie<Shape> {
  private readonly nodes = new Int32Array(MOST_NODES * Node.Size);
  /** For each four bytes of a fixed text: what they should be, the bits that count, and 6 where a digit stands. */
  private readonly words = new Int32Array(MOST_WORDS);
  private readonly nodesByStep = new Map<string, number>();
  private readonly shapes: Shape[] = [];
  private readonly categories: Memo;
  private usedWords = 0;

  constructor(categoryOf: (start: number, end: number) => number) {
    this.categories = new Memo(1 << 13, categoryOf);
  }

  /** False if there is no room. */
  add(steps: Step[], shape: Shape): boolean {
    const { nodes, nodesByStep } = this;
    const bytes = steps.reduce((sum, step) => sum + (step.kind === Kind.Fixed ? 3 * step.text.length + 3 : 0), 0);
    if (nodesByStep.size + steps.length + 2 > MOST_NODES || this.usedWords + bytes > MOST_WORDS) return false;
    let parent = 0;
    for (const step of [...steps, undefined]) {
      const key = JSON.stringify([parent, step]);
      let node = nodesByStep.get(key);
      if (node === undefined) {
        node = (nodesByStep.size + 1) * Node.Size;
        nodesByStep.set(key, node);
        nodes.set(step ? this.encode(step) : [Kind.End, this.shapes.push(shape) - 1], node);
        // The shapes that were met first are likely the commonest, and so stay in front.
        let link = parent + Node.Child;
        while (nodes[link] !== 0) link = nodes[link] + Node.Sibling;
        nodes[link] = node;
      }
      parent = node;
    }
    return true;
  }

  /** A shape of the line that starts here, found by depth-first search. */
  match(start: number): Shape | undefined {
    const bytes = BYTES;
    const chars = CHARS;
    const starts = STEP_STARTS;
    const path = PATH;
    const { nodes } = this;
    starts[0] = start;
    for (let depth = 0, from = start | 0, node = nodes[Node.Child]; ;) {
      while (node === 0) {
        if (--depth < 0) return undefined;
        from = starts[depth];
        node = nodes[path[depth] + Node.Sibling];
      }
      const kind = nodes[node + Node.Kind];
      const a = nodes[node + Node.A];
      let at = from;
      if (kind === Kind.Fixed) at = this.pastFixed(from, a, nodes[node + Node.B]);
      else if (kind === Kind.Decimal) at = pastDecimal(from);
      else if (kind === Kind.Quoted) at = pastQuoted(from, a);
      else if (kind === Kind.End) {
        if (bytes[at] === Byte.LineFeed || bytes[at] === Byte.Return) return this.shapes[a];
        at = -1;
      } else {
        while ((chars[bytes[at]] & a) !== 0) at++;
        const b = nodes[node + Node.B];
        if (kind === Kind.Run ? at - from < b || at - from > nodes[node + Node.C] : this.categories.get(from, at) !== b)
          at = -1;
      }
      if (at < 0) node = nodes[node + Node.Sibling];
      else {
        path[depth++] = node;
        starts[depth] = from = at;
        node = nodes[node + Node.Child];
      }
    }
  }

  /** Like the two functions below, it gives −1 where the bytes do not fit. */
  private pastFixed(start: number, first: number, length: number): number {
    const view = VIEW;
    const { words } = this;
    const end = (start + length) | 0;
    for (let at = start, entry = first; at < end; at = (at + 4) | 0, entry = (entry + 3) | 0) {
      const difference = view.getInt32(at, true) ^ words[entry];
      if (((difference | (difference + words[entry + 2])) & words[entry + 1]) !== 0) return -1;
    }
    return end;
  }

  private encode(step: Step): number[] {
    if (step.kind === Kind.Run) return [step.kind, step.chars, step.least, step.most];
    if (step.kind === Kind.Word) return [step.kind, step.chars, step.category];
    if (step.kind === Kind.Quoted) return [step.kind, step.quote];
    if (step.kind === Kind.Decimal) return [step.kind];
    const [bytes, first] = [Buffer.from(step.text), this.usedWords];
    bytes.forEach((byte, i) => {
      const entry = first + 3 * (i >> 2);
      (byte === 0 ? [Byte.Zero, 0xf0, 6] : [byte, 0xff, 0]).forEach(
        (part, k) => (this.words[entry + k] |= part << (8 * (i & 3))),
      );
    });
    this.usedWords += 3 * Math.ceil(bytes.length / 4);
    return [step.kind, first, bytes.length];
  }
}

function pastDecimal(start: number): number {
  const bytes = BYTES;
  let at = pastDigits(start + +(bytes[start] === Byte.Minus));
  if (at >= 0 && bytes[at] === Byte.Point && isDigit(bytes[at + 1])) at = pastDigits(at + 1);
  if (at < 0 || (bytes[at] | 0x20) !== Byte.LowerE) return at;
  const exponent = at + (bytes[at + 1] === Byte.Minus || bytes[at + 1] === Byte.Plus ? 2 : 1);
  return isDigit(bytes[exponent]) ? exponent + 1 + +isDigit(bytes[exponent + 1]) : at;
}

function pastDigits(start: number): number {
  const bytes = BYTES;
  let at = start;
  while (isDigit(bytes[at])) at++;
  return at > start && at - start <= Longest.Digits ? at : -1;
}

/** Up to the closing quote. A backslash escapes one printable byte. */
function pastQuoted(start: number, quote: number): number {
  const bytes = BYTES;
  let at = start;
  for (let byte; (byte = bytes[at]) !== quote; at++) {
    if (byte < Byte.Space) return -1;
    if (byte === Byte.Backslash && (bytes[++at] < Byte.Space || bytes[at] >= Byte.Delete)) return -1;
  }
  return at - start <= Longest.Quoted ? at : -1;
}
