/** One run of a contender: how long it took, and numbers that every contender must agree on. */
export interface Lap {
  ms: number;
  answer: number[];
}

/** By name. The first is Stima, whose answer the others are checked against. A yardstick on other data gives none. */
export type Contenders = Record<string, () => Promise<Pick<Lap, 'ms'> & Partial<Lap>>>;

export interface Rules {
  /** Timed runs of each contender. */
  rounds?: number;
  /** Runs of each before those. */
  warmUps?: number;
  /** Relative. Infinity suits contenders that work on different data. */
  tolerance?: number;
}

/** Each contender's best time in ms. They take turns, so that a busy spell on the machine falls on all alike. */
export async function race(
  contenders: Contenders,
  { rounds = 5, warmUps = 1, tolerance = 1e-9 }: Rules = {},
): Promise<Record<string, number>> {
  const best: Record<string, number> = {};
  for (let round = -warmUps; round < rounds; round++) {
    let expected: number[] | undefined;
    for (const [name, run] of Object.entries(contenders)) {
      const { ms, answer } = await run();
      expected ??= answer;
      if (answer && expected && !agree(answer, expected, tolerance))
        throw new Error(`${name} gives ${answer}, but Stima gives ${expected}.`);
      if (round >= 0) best[name] = Math.min(best[name] ?? Infinity, ms);
    }
  }
  return best;
}

export async function timed(work: () => Promise<number[]> | number[]): Promise<Lap> {
  const start = performance.now();
  const answer = await work();
  return { ms: performance.now() - start, answer };
}

function agree(got: number[], expected: number[], tolerance: number): boolean {
  const isNear = (value: number, i: number): boolean =>
    Math.abs(value - expected[i]) <= tolerance * (Math.abs(expected[i]) || 1);
  return got.length === expected.length && got.every(isNear);
}
