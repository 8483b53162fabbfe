import { VIEW } from './stage';

const LONGEST = 64;
const WORDS_PER_SLOT = 4;

/**
 * Remembers a whole number for each short run of bytes, so that a label that comes up a million times is decoded
 * once. It is a cache and not a map: a run may be forgotten, and is then worked out again.
 */
export class Memo {
  /** For each slot: the length plus one, the answer, the first word, and where the later words are kept. */
  private readonly slots: Int32Array;
  private readonly laterWords: Int32Array;
  private used = 0;

  /** `size`, a power of two up to 2¹⁶, is how many runs there is room for. */
  constructor(
    private readonly size: number,
    private readonly workOut: (start: number, end: number) => number,
  ) {
    this.slots = new Int32Array(size * WORDS_PER_SLOT);
    this.laterWords = new Int32Array(size * 4);
  }

  /** The answer for a run of the stage's bytes. */
  get(start: number, end: number): number {
    const length = end - start;
    if (length > LONGEST) return this.workOut(start, end);
    const first = wordAt(start, end);
    let hash = Math.imul(first ^ length, 0x9e3779b1);
    for (let at = start + 4; at < end; at += 4) hash = Math.imul(hash ^ (hash >>> 15) ^ wordAt(at, end), 0x9e3779b1);

    const { slots, laterWords } = this;
    for (let probe = 0; ; probe++) {
      const slot = (((hash >>> 16) + probe) & (this.size - 1)) * WORDS_PER_SLOT;
      if (slots[slot] === length + 1 && slots[slot + 2] === first) {
        let at = start + 4;
        for (let kept = slots[slot + 3]; at < end && laterWords[kept] === wordAt(at, end); kept++) at += 4;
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
    this.slots.set([end - start + 1, answer, wordAt(start, end), this.used], slot);
    for (let at = start + 4; at < end; at += 4) this.laterWords[this.used++] = wordAt(at, end);
    return answer;
  }
}

/** Four bytes, with zeros for those from `end` on. */
function wordAt(at: number, end: number): number {
  const word = VIEW.getInt32(at, true);
  return end - at >= 4 ? word : word & ~(-1 << (8 * (end - at)));
}
