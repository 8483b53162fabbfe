import { randomLcg, randomPoisson } from 'd3-random';
import { fitPoissonLine } from '../../src/models/poisson-line/fit';
import { isRefusal } from '../../src/protocol/result';
import { summaryOf } from '../../test/unit/summaries';
import { ratesOver, type Rates } from './rates';

/** Fits counts at x = 0 … points − 1 whose true means run in a line from `first` to `last`. */
export function lineRates(points: number, [first, last]: [number, number], trials: number): Rates {
  const poisson = randomPoisson.source(randomLcg(points));
  const slope = (last - first) / (points - 1);
  const x = Array.from({ length: points }, (_, j) => j);
  const draws = x.map((at) => poisson(first + slope * at));
  return ratesOver(trials, { slope, intercept: first }, () => {
    const fit = fitPoissonLine(summaryOf({ x, y: draws.map((draw) => draw()) }), { level: 0.95 });
    return isRefusal(fit) ? undefined : fit;
  });
}
