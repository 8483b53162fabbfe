import { bisectLeft, bisectRight, cumsum } from 'd3-array';
import { tallyOfSorted } from './tally';

/** An estimate of a CDF that assumes no family: its height just after each of the positions at which it rises. */
export interface Steps {
  x: number[];
  below: number[];
}

/** Each value lies above `low` and up to `high`, or at both if they are equal. */
export function empiricalCdf(low: Float64Array, high: Float64Array): Steps {
  return low.every((from, row) => high[row] === from || high[row] === Infinity)
    ? kaplanMeier(low, high)
    : turnbull(low, high);
}

/** The product-limit estimate (Kaplan and Meier, 1958). */
function kaplanMeier(low: Float64Array, high: Float64Array): Steps {
  const all = low.slice().sort();
  const { values, weights } = tallyOfSorted(low.filter((from, row) => high[row] === from).sort());
  let surviving = 1;
  return {
    x: Array.from(values),
    below: Array.from(values, (x, i) => 1 - (surviving *= 1 - weights[i] / (all.length - bisectLeft(all, x)))),
  };
}

/** A picture needs no more rows or rounds than these. */
const MOST_ROWS = 5000;
const ROUNDS = 300;

/** Turnbull's (1976) self-consistent estimate, with each share placed at the upper end of its stretch. */
function turnbull(allLow: Float64Array, allHigh: Float64Array): Steps {
  const stride = Math.ceil(allLow.length / MOST_ROWS);
  const [low, high] = [allLow, allHigh].map((ends) => ends.filter((_, row) => row % stride === 0));
  const x = [...new Set(high)].sort((a, b) => a - b);
  const spans = Array.from(low, (from, row) => [
    (from === high[row] ? bisectLeft : bisectRight)(x, from),
    bisectRight(x, high[row]),
  ]);
  let shares = new Float64Array(x.length).fill(1 / x.length);
  for (let round = 0; round < ROUNDS; round++) {
    const totals = cumsum([0, ...shares]);
    const changes = new Float64Array(x.length + 1);
    for (const [first, end] of spans) {
      changes[first] += 1 / (totals[end] - totals[first]);
      changes[end] -= 1 / (totals[end] - totals[first]);
    }
    const factors = cumsum(changes);
    shares = shares.map((share, i) => (share * factors[i]) / spans.length);
  }
  const below = cumsum(shares);
  const kept = [...x.keys()].filter((i) => x[i] < Infinity && shares[i] > 1e-3 / spans.length);
  return { x: kept.map((i) => x[i]), below: kept.map((i) => below[i]) };
}
