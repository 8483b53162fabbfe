import { hasEstimates, type Comparison, type Estimate, type Fit } from '../protocol/result';
import { dataUnit, labelled } from './labels';
import { decimals, percent, plain, probability, rounded } from './round';
import { intervalHeading, withoutEmptyColumns, type Subject, type TextTable } from './tables';

/** The group that the others are compared with. */
export function referenceGroup(fits: Fit[]): string | undefined {
  return fits.find(hasEstimates)?.group;
}

/** Each later group's difference from the first, with its p-value, and its ratio. */
export function comparisonsTable({ model, result }: Subject): TextTable | undefined {
  const { fits, comparisons } = result;
  if (!comparisons || model.comparesRuns) return undefined;
  const [reference, unit] = [referenceGroup(fits), dataUnit(model, result.data)];
  const rows = comparisons.flatMap((each) =>
    rowsOf(
      each,
      labelled({ label: `${each.group} − ${reference}`, unitPower: 1 }, unit),
      `${each.group} / ${reference}`,
    ),
  );
  return tableOf('Means compared', rows, comparisons);
}

export function baselineTable(comparison: Omit<Comparison, 'group'>, unit: string | undefined): TextTable {
  return tableOf(
    'Mean against baseline',
    rowsOf(comparison, labelled({ label: 'Difference', unitPower: 1 }, unit), 'Ratio'),
    [comparison],
  );
}

function rowsOf(
  { difference, ratio, pValue }: Omit<Comparison, 'group'>,
  ofDifference: string,
  ofRatio: string,
): string[][] {
  const rowOf = (label: string, estimate: Estimate, p?: number): string[] => {
    // A ratio to a mean that may be zero has no bounds.
    if (!estimate.interval) return [label, plain(estimate.value, 3), 'unbounded', '', ''];
    const { estimate: value, interval } = rounded(estimate);
    return [label, value, interval, p === undefined ? '' : probability(p), estimate.interval.method ?? ''];
  };
  return [rowOf(ofDifference, difference, pValue), ...(ratio ? [rowOf(ofRatio, ratio)] : [])];
}

function tableOf(title: string, rows: string[][], comparisons: Pick<Comparison, 'difference'>[]): TextTable {
  return withoutEmptyColumns({
    head: [
      title,
      'Estimate',
      intervalHeading(
        'confidence',
        comparisons.map(({ difference }) => difference),
      ),
      'p',
      '',
    ],
    rows,
  });
}

/** Whether the test and the interval agree that there is a change. */
export function isClear({ difference, ratio = difference, pValue = 0 }: Partial<Comparison>): boolean {
  const { low = -Infinity, high = Infinity, level = 1 } = ratio?.interval ?? {};
  const none = Number(ratio !== difference);
  return pValue < 1 - level && (low > none || high < none);
}

/** For each later run: one line for each benchmark, and the overall change. `fits` has the index of each row's fit. */
export function changesTables({ model, result }: Subject): (TextTable & { fits: number[] })[] {
  const { fits, comparisons = [], overall = [] } = result;
  const [reference, unit] = [referenceGroup(fits), dataUnit(model, result.data)];
  const places = new Map(fits.map(({ group, each }, index) => [JSON.stringify([group, each]), index]));
  const indexOf = (group?: string, each?: string): number => places.get(JSON.stringify([group, each])) ?? 0;
  const valueOf = (index: number): string =>
    `${plain(Object.values(fits[index].estimates)[0].value, 4)} ${unit ?? ''}`.trimEnd();
  return [...new Set(comparisons.map(({ group }) => group))].map((group) => {
    const own = comparisons.filter((each) => each.group === group);
    const rows = own.map((each) => [
      each.each ?? 'Median',
      valueOf(indexOf(reference, each.each)),
      valueOf(indexOf(group, each.each)),
      ...changeOf(each),
      probability(each.pValue ?? NaN),
    ]);
    const whole =
      own.length > 1
        ? overall
            .filter((each) => each.group === group)
            .map(({ ratio }) => ['Overall', '', '', ...changeOf({ ratio }), ''])
        : [];
    const level = own[0].difference.interval?.level ?? NaN;
    return {
      head: ['', reference ?? '', group, 'Change', `${percent(level)} interval`, 'p'],
      rows: [...rows, ...whole],
      fits: own.map(({ each }) => indexOf(group, each)),
    };
  });
}

/** In percent; or in the data's unit, where values at or below zero leave no ratio. */
function changeOf(comparison: Partial<Comparison>): [change: string, interval: string] {
  const { ratio, difference = { value: NaN } } = comparison;
  const { low, high } = ratio?.interval ?? {};
  const signed = (value: number): string =>
    `${value > 1 ? '+' : ''}${decimals(100 * (value - 1), Math.abs(value - 1) < 0.001 && value !== 1 ? 2 : 1)}%`;
  const { estimate, interval } = ratio
    ? {
        estimate: signed(ratio.value),
        interval: low === undefined || high === undefined ? 'unbounded' : `${signed(low)} to ${signed(high)}`,
      }
    : rounded(difference);
  return [isClear(comparison) ? estimate : `${estimate}, no clear change`, interval];
}
