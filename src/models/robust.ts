import { quantileFor } from '../inference/estimation';
import type { Dependence } from '../numeric/dependence';
import { median, quantileOfSorted, ranksAround, sorted, sortedAt } from '../numeric/quantile';
import { betaCdf } from '../numeric/special';
import { isSampled, seriesOf, type Summary } from '../numeric/summary';
import { quantileOfTally, tallyOf, valueOfRank } from '../numeric/tally';
import { COUNT, type Range } from '../protocol/declaration';
import type { Plot, Step, View } from '../protocol/plot';
import { refuse, type Estimate, type Fit, type Note, type Refusal } from '../protocol/result';
import { tex } from '../report/tex';
import type { FittedGroup, Model, Options } from './model';
import { estimatesPlot } from './plots/groups';
import { histogramPlot } from './plots/histogram';
import { runOrderPlot } from './plots/run-order';
import { dependenceIn, INDEPENDENT, noteOnOrder, serialityOf, type Seriality } from './series';
import { hasNumbers } from './suits';

const QUANTILES = { median: 0.5, lowerQuartile: 0.25, upperQuartile: 0.75, p95: 0.95, p99: 0.99, p999: 0.999 };

export const robust: Model = {
  id: 'robust',
  title: 'Median and percentiles',
  description: 'Median, quartiles, p95, p99, p99.9 and MAD, with no distribution assumed',
  intervals: 'confidence',
  roles: [{ name: 'x', label: 'Column' }, COUNT],
  options: [INDEPENDENT],
  quantities: {
    median: { label: 'Median', unitPower: 1 },
    lowerQuartile: { label: 'Q1', unitPower: 1 },
    upperQuartile: { label: 'Q3', unitPower: 1 },
    p95: { label: 'p95', unitPower: 1 },
    p99: { label: 'p99', unitPower: 1 },
    p999: { label: 'p99.9', unitPower: 1 },
    mad: { label: 'MAD', unitPower: 1, isSpread: true },
    min: { label: 'Minimum', unitPower: 1, headline: true },
    max: { label: 'Maximum', unitPower: 1, headline: true },
    independentSe: { label: "The median's error for independent values", unitPower: 1 },
  },
  needs: 'sample',
  isSample: true,
  suits: hasNumbers,
  windows,
  fit,
  plots,
  groupPlots: (groups) => [estimatesPlot(groups, 'median')],
  working,
};

/** p99.9 says no more than the maximum does until there are this many values. */
const FEWEST_FOR_P999 = 1000;

/** How the values run about their median, and about each other percentile if they drift. */
export function driftOf(
  summary: Summary,
  options: Options,
  middle: number,
): Seriality & { at: (cut: number) => Dependence | undefined } {
  const { values } = summary.series[0];
  const indicators = (cut: number): Float64Array => {
    const below = new Float64Array(values.length);
    for (let i = 0; i < values.length; i++) below[i] = Number(values[i] <= cut);
    return below;
  };
  // Sampled rows are not neighbours, so there the drift of the values stands in for that of the indicators.
  const seriality = serialityOf(
    summary,
    options,
    isSampled(summary) || !summary.trace ? undefined : indicators(middle),
  );
  const { used } = seriality;
  return {
    ...seriality,
    at: (cut) => used && (isSampled(summary) || cut === middle ? used : (dependenceIn(indicators(cut), true) ?? used)),
  };
}

/** The ranks, from 0, that end the interval of the p-quantile. One outside the values is an open end. */
export function intervalRanks(n: number, p: number, level: number, dependence?: Dependence): Range {
  // Values that drift say as much as so many independent ones would.
  const widening = dependence ? quantileFor(level, dependence.degrees) / quantileFor(level, Infinity) : 1;
  const worth = Math.max(Math.floor(n / (dependence?.inflation ?? 1) / widening ** 2), 1);
  const fromEnd = (share: number): number =>
    Math.floor(((rankBelow(worth, share, level) + 1) * (n + 1)) / (worth + 1)) - 1;
  return [fromEnd(p), n - 1 - fromEnd(1 - p)];
}

function fit(summary: Summary, options: Options): Fit | Refusal {
  const { level } = options;
  const { n, tally } = summary;
  const { values, min, max } = seriesOf(summary, 'x');
  if (values.length === 0) return refuse('no-values', 'Percentiles need the values themselves, and none were kept.');

  const wanted = Object.entries(QUANTILES).filter(([name]) => name !== 'p999' || n >= FEWEST_FOR_P999);
  const plain = wanted.map(([, p]) => intervalRanks(n, p, level));
  const select = (ranks: number[]): ((rank: number) => number | undefined) => {
    if (tally) return (rank) => valueOfRank(tally, rank);
    const inside = ranks.filter((rank) => rank >= 0 && rank < n);
    const ordered = sortedAt(values, inside);
    return (rank) => ordered[rank];
  };
  let valueAt = select([...wanted.flatMap(([, p]) => ranksAround(n, p)), ...plain.flat()]);
  const points = wanted.map(([, p]) => {
    const [lower = NaN, upper = NaN] = ranksAround(n, p).map(valueAt);
    return lower + (((n - 1) * p) % 1) * (upper - lower);
  });
  const independentSe =
    ((valueAt(plain[0][1]) ?? NaN) - (valueAt(plain[0][0]) ?? NaN)) / (2 * quantileFor(level, Infinity));
  const drift = driftOf(summary, options, points[0]);
  const ends = drift.used ? wanted.map(([, p], i) => intervalRanks(n, p, level, drift.at(points[i]))) : plain;
  if (drift.used) valueAt = select(ends.flat());

  const estimates: Record<string, Estimate> = {};
  wanted.forEach(([name], i) => {
    const [low, high] = ends[i].map(valueAt);
    estimates[name] = { value: points[i], interval: { low, high, level, method: 'order statistics' } };
  });
  const distances = (tally?.values ?? values).map((value) => Math.abs(value - points[0]));
  estimates.mad = {
    value: tally ? quantileOfTally(tallyOf({ ...tally, values: distances }), n, 0.5) : median(distances),
  };

  const notes: Note[] = [
    noteOnOrder(drift, summary, options),
    {
      code: 'quantile-rule',
      message: 'Percentiles interpolate at rank 1 + (n − 1)p, as in R and NumPy. MAD is not rescaled.',
    },
  ];
  if (ends.some(([low, high]) => low < 0 || high >= n))
    notes.push({
      code: 'open-interval',
      message: `An interval is open where there are too few values to bound it${drift.used ? `: with their drift, these are worth about ${Math.ceil(n / drift.used.inflation)}` : ''}.`,
    });
  return { n, estimates, statistics: { min, max, ...(drift.used && { independentSe }) }, notes };
}

/**
 * The stretches of x that a second pass must tally for every percentile, interval and the MAD to be exact. Each reaches
 * `margin` of the sample's standard errors beyond the sample's own value. The ranks say whether that was enough.
 */
function windows(summary: Summary, options: Options, margin: number): { stretches: Range[]; ranks: number[] } {
  const { n } = summary;
  const ascending = sorted(summary.series[0].values);
  const around = (p: number, quantile = (share: number) => quantileOfSorted(ascending, share)): Range => {
    const reach = margin * Math.sqrt((p * (1 - p)) / ascending.length) + 2 / ascending.length;
    return [p - reach > 0 ? quantile(p - reach) : -Infinity, p + reach < 1 ? quantile(p + reach) : Infinity];
  };
  const middle = quantileOfSorted(ascending, 0.5);
  const { used } = driftOf(summary, options, middle);
  const ranks = Object.values(QUANTILES)
    .flatMap((p) => [
      ...ranksAround(n, p),
      ...intervalRanks(n, p, options.level),
      ...intervalRanks(n, p, options.level, used),
    ])
    .filter((rank) => rank >= 0 && rank < n);
  const [[low, high], [near, far]] = [around(0.5), around(0.5, (share) => radiusHolding(ascending, middle, share))];
  const slack = high - low;
  return {
    stretches: [
      ...ranks.map((rank) => around(rank / n)),
      [middle - far - slack, middle - near + slack],
      [middle + near - slack, middle + far + slack],
    ],
    ranks,
  };
}

/** The least distance from `centre` within which a share of the values lies. They are then a run of the sorted ones. */
function radiusHolding(ascending: Float64Array, centre: number, share: number): number {
  const run = Math.floor(share * (ascending.length - 1));
  let radius = Infinity;
  for (let i = 0; i + run < ascending.length; i++)
    radius = Math.min(radius, Math.max(centre - ascending[i], ascending[i + run] - centre));
  return radius;
}

/**
 * The highest rank, from 0, whose value is above the true p-quantile with a chance of at most (1 − level)/2;
 * −1 if there is none. The value of rank r has a Beta(r + 1, n − r) position in any continuous distribution.
 */
function rankBelow(n: number, p: number, level: number): number {
  let [safe, unsafe] = [-1, n];
  while (unsafe - safe > 1) {
    const rank = Math.floor((safe + unsafe) / 2);
    if (betaCdf(p, rank + 1, n - rank, 'upper') <= (1 - level) / 2) safe = rank;
    else unsafe = rank;
  }
  return safe;
}

function plots({ summary, fit }: FittedGroup, view: View): Plot[] {
  const { median, p95 } = fit.estimates;
  const histogram = histogramPlot(summary, view, 'Histogram');
  histogram.marks.push(
    { type: 'rule', axis: 'x', at: median.value, label: 'Median' },
    { type: 'rule', axis: 'x', at: p95.value, label: 'p95', tone: 1 },
  );
  return [histogram, runOrderPlot(summary, view, median.value)];
}

function working({ summary: { n }, fit }: FittedGroup): Step[] {
  const { median, p95, mad } = fit.estimates;
  const at = (p: number, value: number): string =>
    tex`h = 1 + ${n - 1} \cdot ${p} = ${1 + (n - 1) * p},\quad Q = ${value}`;
  return [
    {
      title: 'The p-quantile of the sorted values',
      tex: tex`Q = x_{(k)} + (h - k)(x_{(k+1)} - x_{(k)}),\quad h = 1 + (n - 1)p,\quad k = \lfloor h \rfloor`,
    },
    { title: 'Median', tex: at(0.5, median.value) },
    { title: 'p95', tex: at(0.95, p95.value) },
    {
      title: 'Median absolute deviation',
      tex: tex`\mathrm{median}\,\lvert x_i - ${median.value}\rvert = ${mad.value}`,
    },
  ];
}
