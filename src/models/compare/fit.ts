import { group, mean, sum } from 'd3-array';
import { quantileFor } from '../../inference/estimation';
import type { Dependence } from '../../numeric/dependence';
import { quantileOfSorted, sorted } from '../../numeric/quantile';
import { isSmall, rankSum, shiftInterval } from '../../numeric/rank-sum';
import { betaCdf, normalQuantile, twoSided } from '../../numeric/special';
import type { Summary } from '../../numeric/summary';
import { refuse, type Comparison, type Estimate, type Fitted, type Note, type Refusal } from '../../protocol/result';
import { quotedList } from '../../protocol/words';
import type { JointFit, Options, StatefulFit } from '../model';
import { driftOf, intervalRanks } from '../robust';
import { noteOnOrder } from '../series';

/** One benchmark in one run. */
interface Run {
  ascending: Float64Array;
  dependence?: Dependence;
}

export function medianOf(summary: Summary, options: Options): StatefulFit<Run> & { state: Run } {
  const { level } = options;
  const ascending = sorted(summary.series[0].values);
  const value = quantileOfSorted(ascending, 0.5);
  const drift = driftOf(summary, options, value);
  const [low, high] = intervalRanks(summary.n, 0.5, level, drift.used).map((rank) => ascending[rank]);

  const estimates = { median: { value, interval: { low, high, level, method: 'order statistics' } } };
  return {
    n: summary.n,
    estimates,
    statistics: { ...(drift.used && { independentSe: medianError(ascending) }) },
    notes: [noteOnOrder(drift, summary, options)],
    state: { ascending, dependence: drift.used },
  };
}

/** Each later group against the first, for each benchmark that both have, and the geometric mean over those. */
export function compareRuns(summaries: Summary[], options: Options): JointFit | Refusal {
  const [reference, ...later] = new Set(summaries.map((summary) => summary.group ?? ''));
  if (later.length === 0)
    return refuse('one-group', `There is only one run, "${reference}", so there is nothing to compare it with.`);
  const fits = summaries.map((summary) => medianOf(summary, options));
  const comparisons: Comparison[] = [];
  const lonely = new Map([reference, ...later].map((name) => [name, new Set<string>()]));
  for (const [each, indices] of group(summaries.keys(), (i) => summaries[i].each)) {
    const [first, ...others] = [reference, ...later].map((name) => indices.find((i) => summaries[i].group === name));
    others.forEach((other, k) => {
      if (first !== undefined && other !== undefined)
        comparisons.push({ each, group: later[k], ...compared(fits[first].state, fits[other].state, options.level) });
      else if (first !== other) lonely.get(first === undefined ? later[k] : reference)?.add(each ?? '');
    });
  }
  const notes = [...lonely].flatMap(([name, only]): Note[] =>
    only.size > 0
      ? [{ code: 'one-side', message: `Only in ${name}, and so not compared: ${quotedList([...only], 50)}.` }]
      : [],
  );
  if (comparisons.length === 0)
    return refuse(
      'nothing-shared',
      `The runs have no name in common. ${notes.map(({ message }) => message).join(' ')}`,
      { fixes: [{ label: 'Compare all rows as one', columns: { each: null } }] },
    );
  if (comparisons.some(({ difference: { interval } }) => interval?.low === -Infinity))
    notes.push({
      code: 'too-few',
      message: `Some have too few repeats to show any change. It takes at least ${FEWEST_REPEATS} in each run.`,
      warning: true,
    });
  const overall = later.flatMap((name) => overallOf(name, comparisons, options.level));
  return { fits, comparisons, overall, notes };
}

function compared(first: Run, other: Run, level: number): Omit<Comparison, 'group'> {
  const [n, m] = [first, other].map(({ ascending }) => ascending.length);
  const [inflation, degrees] = [
    (m * (first.dependence?.inflation ?? 1) + n * (other.dependence?.inflation ?? 1)) / (n + m),
    Math.min(first.dependence?.degrees ?? Infinity, other.dependence?.degrees ?? Infinity),
  ];
  const isExact = isSmall(n, m) && degrees === Infinity;
  const shift = (transform: (value: number) => number): Required<Pick<Estimate, 'value' | 'interval'>> => {
    const [a, b] = [first, other].map(({ ascending }) => ascending.map(transform));
    const value = transform(quantileOfSorted(other.ascending, 0.5)) - transform(quantileOfSorted(first.ascending, 0.5));
    const reach =
      quantileFor(level, degrees) *
      Math.hypot(
        ...[a, b].map((values, i) => medianError(values) * Math.sqrt([first, other][i].dependence?.inflation ?? 1)),
      );
    const [low, high] = isExact ? shiftInterval(a, b, level) : [value - reach, value + reach];
    return {
      value,
      interval: {
        low: Math.min(low, value),
        high: Math.max(high, value),
        level,
        method: isExact ? 'Hodges–Lehmann' : 'order statistics',
      },
    };
  };
  const { z, exactP } = rankSum(first.ascending, other.ascending);
  const pValue = (isExact ? exactP : undefined) ?? twoSided(z / Math.sqrt(inflation), degrees);
  const isPositive = first.ascending[0] > 0 && other.ascending[0] > 0;
  return { difference: shift((value) => value), ...(isPositive && { ratio: exponentiated(shift(Math.log)) }), pValue };
}

const FEWEST_REPEATS = 4;

/** From the two values about √n ranks to each side of the median (Price and Bonett, 2001). */
function medianError(ascending: Float64Array): number {
  const n = ascending.length;
  const rank = Math.max(Math.round((n + 1) / 2 - Math.sqrt(n)), 1);
  return n >= FEWEST_REPEATS
    ? (ascending[n - rank] - ascending[rank - 1]) / (-2 * normalQuantile(betaCdf(0.5, rank, n - rank + 1, 'upper')))
    : Infinity;
}

function exponentiated({ value, interval }: Required<Pick<Estimate, 'value' | 'interval'>>): Estimate {
  const { low = -Infinity, high = Infinity } = interval;
  return {
    value: Math.exp(value),
    interval: { ...interval, low: low > -Infinity ? Math.exp(low) : undefined, high: Math.exp(high) },
  };
}

/** The errors of the logarithms add in quadrature, each side for itself. */
function overallOf(name: string, comparisons: Comparison[], level: number): NonNullable<Fitted['overall']> {
  const ratios = comparisons.flatMap((each) => (each.group === name && each.ratio) || []);
  if (ratios.length === 0) return [];
  const value = mean(ratios, (ratio) => Math.log(ratio.value)) ?? NaN;
  const reach = (end: 'low' | 'high'): number =>
    Math.sqrt(sum(ratios, (ratio) => Math.log((ratio.interval?.[end] ?? 0) / ratio.value) ** 2)) / ratios.length;
  const interval = { low: value - reach('low'), high: value + reach('high'), level, method: 'geometric mean' };
  return [{ group: name, ratio: exponentiated({ value, interval }) }];
}
