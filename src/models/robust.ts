import { median, quantileOfSorted, ranksAround, sortedAt } from '../numeric/quantile';
import { betaCdf } from '../numeric/special';
import { isSampled, seriesOf, type Summary } from '../numeric/summary';
import type { Plot, Step, View } from '../protocol/plot';
import { refuse, type Estimate, type Fit, type Note, type Refusal } from '../protocol/result';
import type { FittedGroup, Model, Options } from './model';
import { estimatesPlot } from './plots/groups';
import { histogramPlot } from './plots/histogram';
import { runOrderPlot } from './plots/run-order';
import { sampleCaption } from './plots/thin';
import { hasNumbers } from './suits';
import { tex } from '../report/tex';

const QUANTILES = { median: 0.5, lowerQuartile: 0.25, upperQuartile: 0.75, p95: 0.95, p99: 0.99 };

export const robust: Model = {
  id: 'robust',
  title: 'Median and percentiles',
  description: 'Median, quartiles, p95, p99 and MAD, with no distribution assumed',
  intervals: 'confidence',
  roles: [{ name: 'x', label: 'Column' }],
  options: [],
  quantities: {
    median: { label: 'Median', unitPower: 1 },
    lowerQuartile: { label: 'Q1', unitPower: 1 },
    upperQuartile: { label: 'Q3', unitPower: 1 },
    p95: { label: 'p95', unitPower: 1 },
    p99: { label: 'p99', unitPower: 1 },
    mad: { label: 'MAD', unitPower: 1, isSpread: true },
    min: { label: 'Minimum', unitPower: 1, headline: true },
    max: { label: 'Maximum', unitPower: 1, headline: true },
  },
  needs: 'sample',
  isSample: true,
  suits: hasNumbers,
  fit,
  plots,
  groupPlots: (groups) => [estimatesPlot(groups, 'median')],
  working,
};

function fit(summary: Summary, { level }: Options): Fit | Refusal {
  const { values, min, max } = seriesOf(summary, 'x');
  const n = values.length;
  if (n === 0) return refuse('no-values', 'Percentiles need the values themselves, and none were kept.');

  const wanted = Object.entries(QUANTILES).map(([name, p]) => ({
    name,
    p,
    ends: [rankBelow(n, p, level), n - 1 - rankBelow(n, 1 - p, level)],
  }));
  const ranks = wanted.flatMap(({ p, ends }) => [...ranksAround(n, p), ...ends]);
  const ordered = sortedAt(
    values,
    ranks.filter((rank) => rank >= 0 && rank < n),
  );
  const estimates: Record<string, Estimate> = {};
  for (const { name, p, ends } of wanted) {
    // A rank beyond the sample reads as undefined, which is an open end.
    const interval = { low: ordered[ends[0]], high: ordered[ends[1]], level, method: 'order statistics' };
    estimates[name] = { value: quantileOfSorted(ordered, p), interval };
  }
  estimates.mad = { value: median(values.map((value) => Math.abs(value - estimates.median.value))) };

  const rule = 'Percentiles interpolate at rank 1 + (n − 1)p, as in R and NumPy. MAD is not rescaled.';
  const notes: Note[] = [{ code: 'quantile-rule', message: rule }];
  if (wanted.some(({ ends }) => ends[0] < 0 || ends[1] >= n)) {
    notes.push({ code: 'open-interval', message: 'An interval is open where there are too few values to bound it.' });
  }
  if (isSampled(summary)) notes.push({ code: 'sampled', message: `${sampleCaption(summary)}`, warning: true });
  return { n: summary.n, estimates, statistics: { min, max }, notes };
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

function working({ summary, fit }: FittedGroup): Step[] {
  const n = summary.lines.length;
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
