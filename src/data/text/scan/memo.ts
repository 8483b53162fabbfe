import { VIEW } from './stage';

const LONGEST = 64;
/** For each slot: the length plus one, the answer, the first two words, and where any later words are kept. */
const SLOT = 5;

/**
 * Remembers a whole number for each short run of bytes, so that a label that comes up a million times is decoded
 * once. It is a cache and not a map: a run may be forgotten, and is then worked out again.
 */
export class Memo {
  private readonly slots: Int32Array;
  private readonly laterWords: Int32Array;
  private used = 0;

  /** `size`, a power of two up to 2¹⁶, is how many runs there is room for. */
  constructor(
    private readonly size: number,
    private readonly workOut: (start: number, end: number) => number,
  ) {
    this.slots = new Int32Array(size * SLOT);
    this.laterWords = new Int32Array(size * 4 + LONGEST);
  }

  /** The answer for a run of the stage's bytes. One of up to eight bytes, in its first slot, takes no loop. */
  get(start: number, end: number): number {
    const { slots } = this;
    const length = (end - start) | 0;
    const first = wordAt(start, end);
    const second = wordAt((start + 4) | 0, end);
    const hash = Math.imul(first ^ Math.imul(second, 0x2c1b3c6d), 0x9e3779b1);
    const slot = Math.imul((hash >>> 16) & (this.size - 1), SLOT);
    const isKnown =
      length <= 8 && slots[slot] === length + 1 && slots[slot + 2] === first && slots[slot + 3] === second;
    return isKnown ? slots[slot + 1] : this.search(start, end, hash);
  }

  private search(start: number, end: number, hash: number): number {
    if (end - start > LONGEST) return this.workOut(start, end);
    const { slots, laterWords } = this;
    const first = wordAt(start, end);
    const second = wordAt(start + 4, end);
    for (let at = start + 8; at < end; at += 4) hash = Math.imul(hash ^ (hash >>> 15) ^ wordAt(at, end), 0x9e3779b1);
    for (let probe = 0; ; probe++) {
      const slot = (((hash >>> 16) + probe) & (this.size - 1)) * SLOT;
      if (slots[slot] === end - start + 1 && slots[slot + 2] === first && slots[slot + 3] === second) {
        let at = start + 8;
        for (let kept = slots[slot + 4]; at < end && laterWords[kept] === wordAt(at, end); kept++) at += 4;
        if (at >= end) return slots[slot + 1];
      }
      if (slots[slot] === 0 || probe === 8) return this.learn(start, end, slot);
    }
  }

  private learn(start: number, end: number, slot: number): number {
    if (this.used + LONGEST / 4 > this.laterWords.length) {
      this.slots.fill(0);
      this.used = 0;
    }
    const answer = this.workOut(start, end);
    this.slots.set([end - start + 1, answer, wordAt(start, end), wordAt(start + 4, end), this.used], slot);
    for (let at = start + 8; at < end; at += 4) this.laterWords[this.used++] = wordAt(at, end);
    return answer;
  }
}

/** At n + 4, a mask for the first n bytes of a word. */
const FIRST_BYTES = Int32Array.from({ length: 128 }, (_, i) => (i >= 8 ? -1 : ~(-1 << (8 * Math.max(i - 4, 0)))));

/** Four bytes, with zeros for those from `end` on. Past `LONGEST` bytes the mask means nothing, and is not used. */
function wordAt(at: number, end: number): number {
  const masks = FIRST_BYTES;
  return VIEW.getInt32(at, true) & masks[(end - at + 4) & 127];
}
