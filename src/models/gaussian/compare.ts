import { rollup, mean as meanOf } from 'd3-array';
import type { Choice } from '../../data/columns/choose';
import { quantileFor } from '../../inference/estimation';
import { momentsOf } from '../../numeric/moments';
import { twoSided } from '../../numeric/special';
import { findSeries, seriesOf, type Summary } from '../../numeric/summary';
import { ROW_NUMBER } from '../../protocol/declaration';
import type { ColumnInfo } from '../../protocol/reading';
import type { Columns } from '../../protocol/request';
import { isRefusal, refuse, type Estimate, type Note, type Refusal } from '../../protocol/result';
import { counted } from '../../report/round';
import type { Chooser, Compared } from '../model';
import { serialityOf } from '../series';
import { meanEstimate, type GaussianOptions } from './fit';

/** Two means with their squared errors and the covariance of those, and the degrees of freedom of b − r·a. */
interface Means {
  a: number;
  b: number;
  va: number;
  vb: number;
  covariance: number;
  degreesAt: (r: number) => number;
  method: string;
  notes?: Note[];
}

/** The other group's mean against the first's: pair by pair, or else without assuming equal variances. */
export function compareMeans(first: Summary, other: Summary, options: GaussianOptions): Compared {
  const { level } = options;
  const means = findSeries(first, 'pair') ? paired(first, other) : unpaired(first, other, options);
  const { a, b, va, vb, covariance, degreesAt, method, notes } = means;
  const [value, se, degrees] = [b - a, Math.sqrt(va + vb - 2 * covariance), degreesAt(1)];
  if (!(se > 1e-8 * Math.sqrt(va + vb))) return { difference: { value }, notes };
  const reach = quantileFor(level, degrees) * se;
  const difference = {
    value,
    se,
    degreesOfFreedom: degrees,
    interval: { low: value - reach, high: value + reach, level, method },
  };
  return {
    difference,
    ...(a * b > 0 && { ratio: fieller(means, level) }),
    pValue: twoSided(value / se, degrees),
    notes,
  };
}

/** With Welch and Satterthwaite's degrees of freedom. */
function unpaired(first: Summary, other: Summary, options: GaussianOptions): Means {
  const [a, b] = [first, other].map((summary) => {
    const x = seriesOf(summary, 'x');
    const { se = x.n > 1 ? 0 : NaN, degreesOfFreedom = Infinity } = meanEstimate(
      x,
      options,
      serialityOf(summary, options).used,
    );
    return { mean: x.mean, variance: se * se, degrees: degreesOfFreedom };
  });
  const degreesAt = (r: number): number => {
    const share = 1 / (1 + b.variance / (r * r * a.variance));
    return 1 / (share ** 2 / a.degrees + (1 - share) ** 2 / b.degrees);
  };
  return {
    a: a.mean,
    b: b.mean,
    va: a.variance,
    vb: b.variance,
    covariance: 0,
    degreesAt,
    method: degreesAt(1) < Infinity ? 'Welch' : 'normal',
  };
}

/** Over the pairs that both groups have. Repeats within a pair are averaged. */
function paired(first: Summary, other: Summary): Means {
  const [before, after] = [first, other].map((summary) => {
    const [{ values }, { values: pairs }] = [seriesOf(summary, 'x'), seriesOf(summary, 'pair')];
    return rollup(
      values.keys(),
      (rows) => meanOf(rows, (row) => values[row]) ?? NaN,
      (row) => pairs[row],
    );
  });
  const common = [...before.keys()].filter((pair) => after.has(pair));
  const n = common.length;
  const [x, y] = [before, after].map((group) => Float64Array.from(common, (pair) => group.get(pair) ?? NaN));
  const [a, b, gap] = [x, y, y.map((value, i) => value - x[i])].map((values) =>
    n > 0 ? momentsOf(values) : { mean: NaN, squares: NaN },
  );
  const [va, vb, vGap] = [a, b, gap].map(({ squares }) => squares / (n * (n - 1)));
  return {
    a: a.mean,
    b: b.mean,
    va,
    vb,
    covariance: (va + vb - vGap) / 2,
    degreesAt: () => n - 1,
    method: `paired t, ${counted(n, 'pair')}`,
    notes: noteOnPairs(n, before.size + after.size - 2 * n, first, other),
  };
}

function noteOnPairs(pairs: number, unmatched: number, first: Summary, { group }: Summary): Note[] {
  const [code, both] = ['unpaired', `${group} and ${first.group}`];
  const fixes = [{ label: 'Compare as separate samples', columns: { pair: null } }];
  if (pairs < 2)
    return [
      {
        code,
        group,
        message: `${both} have ${counted(pairs, 'pair')} in common, and a paired comparison needs two.`,
        warning: true,
        fixes,
      },
    ];
  const message = `The comparison of ${both} leaves out ${counted(unmatched, 'value')} with no partner.`;
  return unmatched > 0 ? [{ code, group, message, fixes }] : [];
}

/** Fieller's interval holds every r for which b − r·a is within t errors of zero. It is bounded only while a is itself t errors from zero. */
function fieller({ a, b, va, vb, covariance, degreesAt }: Means, level: number): Estimate {
  const ratio = b / a;
  const [ca, cb, cab] = [va / a ** 2, vb / b ** 2, covariance / (a * b)];
  const t = quantileFor(level, degreesAt(ratio));
  const g = t * t * ca;
  if (g >= 1) return { value: ratio };
  const reach = t * Math.sqrt(Math.max(ca + cb - 2 * cab - t * t * (ca * cb - cab * cab), 0));
  const [low, high] = [-reach, reach].map((side) => (ratio * (1 - t * t * cab + side)) / (1 - g));
  return {
    value: ratio,
    se: ratio * Math.sqrt(Math.max(ca + cb - 2 * cab, 0)),
    interval: { low, high, level, method: 'Fieller' },
  };
}

const SUBJECT =
  /(?:^|[^a-z])(?:id|pair|subject|patient|participant|donor|animal|mouse|student|specimen)s?(?:[^a-z]|$)/i;

/** Offers a column whose values each occur once in every group, or that is named for who was measured. */
export function choosePaired(choose: Chooser, given: Columns, _: unknown, columns: ColumnInfo[]): Choice | Refusal {
  const choice = choose();
  if (isRefusal(choice)) return choice;
  const { x, by, pair } = choice.chosen;
  if (pair && !by) {
    const labels = columns.filter(({ name, numeric }) => !numeric && name !== pair).slice(0, 3);
    return refuse('no-groups', 'Pairs join the rows of different groups, so choose a column to group by.', {
      fixes: [
        ...labels.map(({ name }) => ({ label: `Group by ${name}`, columns: { by: name } })),
        { label: 'Do not pair', columns: { pair: null } },
      ],
    });
  }
  if (given.pair !== undefined) return choice;
  const groups = columns.find(({ name }) => name === by)?.distinct ?? 0;
  const pairs = columns.filter(({ name, numeric, counts, distinct, seen }) => {
    const isOnceInEach = Math.abs(distinct * groups - seen) <= seen / 10 && distinct >= 3;
    return (
      groups > 1 &&
      name !== x &&
      name !== by &&
      (counts || !numeric) &&
      (isOnceInEach || (SUBJECT.test(name) && distinct < seen))
    );
  });
  const areStacked = x === 'value' && by === 'name';
  const fixes = areStacked
    ? [{ label: 'Pair by row', columns: { pair: ROW_NUMBER } }]
    : pairs.slice(0, 2).map(({ name }) => ({ label: `Pair by ${name}`, columns: { pair: name } }));
  const message = 'The groups are compared as separate samples. If the same subjects were measured in each, pair them.';
  return fixes.length > 0 ? { ...choice, notes: [...choice.notes, { code: 'pairing', message, fixes }] } : choice;
}
