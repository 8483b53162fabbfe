import { compareRuns } from '../../src/models/compare/fit';
import { isRefusal } from '../../src/protocol/result';
import { summaryOf } from '../../test/unit/summaries';
import { diceOf, repeat } from './experiments';
import { ratesOver, type Rates } from './rates';

/** Compares two runs of these sizes that have the same lognormal timings. */
export function runRates(sizes: number[], trials: number): Rates {
  const { normal } = diceOf(1);
  return ratesOver(trials, { ratio: 1 }, () => {
    const runs = sizes.map((n, run) => ({
      ...summaryOf({ x: repeat(n, () => Math.exp(0.2 * normal())) }),
      group: String(run),
    }));
    const outcome = compareRuns(runs, { level: 0.95 });
    const { ratio, pValue = NaN } = (isRefusal(outcome) ? undefined : outcome.comparisons?.[0]) ?? {};
    return ratio && { n: 0, estimates: { ratio }, statistics: { pValue }, notes: [] };
  });
}
