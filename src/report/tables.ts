import type { Declaration, Quantity } from '../protocol/declaration';
import { hasEstimates, type Comparison, type Estimate, type Fit, type Fitted } from '../protocol/result';
import { dataUnit, estimatedQuantity, estimatesOf, labelled, quantityOf } from './labels';
import { decimals, fromLogarithm, percent, plain, probability, resolving, rounded } from './round';

/** Rounded and labelled text, ready for the panel and for every export. The first cell of a row names it. */
export interface Table {
  head: string[];
  rows: string[][];
}

/** What every table is made from. */
export interface Subject {
  model: Declaration;
  result: Fitted;
}

const MOST_ESTIMATES_COMPARED = 3;

export function estimatesTable({ model, result }: Subject, fit: Fit): Table {
  const unit = dataUnit(model, result.data);
  const estimates = estimatesOf(fit);
  const rows = estimates.map(([name, estimate]) => {
    const { estimate: value, interval, alike } = rounded(estimate);
    const beside = Object.entries(fit.statistics).flatMap(([statistic, number]) => {
      const place = quantityOf(model, statistic).beside;
      return place?.estimate === name ? [`${place.as}: ${alike(number)}`] : [];
    });
    return [labelled(estimatedQuantity(model, name), unit), value, interval, beside.join(', ')];
  });
  const heading = intervalHeading(
    model.intervals,
    estimates.map(([, estimate]) => estimate),
  );
  return withoutEmptyColumns({ head: ['', 'Estimate', heading, ''], rows });
}

/** The groups side by side, or the families ranked, with the index of each row's fit. Nothing for a single fit. */
export function overviewTable({ model, result }: Subject, shown: number): (Table & { fits: number[] }) | undefined {
  const { fits } = result;
  if (fits.length < 2) return undefined;
  const all = fits.map((_, index) => index);
  if (fits.some(({ family }) => family)) {
    // Each group's best family, and the whole ranking of the group that is shown.
    const listed = all.filter(
      (i) => i === 0 || fits[i].group !== fits[i - 1].group || fits[i].group === fits[shown].group,
    );
    return {
      ...rankingTable(
        model,
        listed.map((index) => fits[index]),
      ),
      fits: listed,
    };
  }
  const fullest = fits.find(hasEstimates) ?? fits[0];
  const names = estimatesOf(fullest)
    .slice(0, MOST_ESTIMATES_COMPARED)
    .map(([name]) => name);
  const unit = dataUnit(model, result.data);
  return {
    fits: all,
    head: ['Group', 'n', ...names.map((name) => labelled(estimatedQuantity(model, name), unit))],
    rows: fits.map(({ group = '', n, estimates }) => [
      group,
      String(n),
      ...names.map((name) => (Object.hasOwn(estimates, name) ? rounded(estimates[name]).estimate : 'no fit')),
    ]),
  };
}

export function comparisonsTable({ model, result }: Subject): Table | undefined {
  const { fits, comparisons } = result;
  if (!comparisons) return undefined;
  const label = labelled({ label: 'Difference of means', unitPower: 1 }, dataUnit(model, result.data));
  const rows = comparisons.map(({ group, difference }): [string, Estimate] => [
    `${group} − ${referenceGroup(fits)}`,
    difference,
  ]);
  return comparisonRows(label, rows);
}

/** The group that the others are compared with. */
export function referenceGroup(fits: Fit[]): string | undefined {
  return fits.find(hasEstimates)?.group;
}

export function baselineTable({ difference, ratio }: Omit<Comparison, 'group'>, unit: string | undefined): Table {
  const rows: [string, Estimate][] = [[labelled({ label: 'Difference', unitPower: 1 }, unit), difference]];
  return comparisonRows('Mean against baseline', ratio ? [...rows, ['Ratio', ratio]] : rows);
}

/** The values of the robust summary, as it accompanies another model. */
export function percentilesTable(model: Declaration, { estimates, notes }: Fit, unit: string | undefined): Table {
  const about = notes.some(({ code }) => code === 'sampled') ? '≈ ' : '';
  const spread = Object.entries(estimates).find(([name]) => quantityOf(model, name).isSpread)?.[1].value ?? 0;
  const rows = Object.entries(estimates).map(([name, { value }]) => [
    quantityOf(model, name).label,
    `${about}${resolving(value, spread)} ${unit ?? ''}`.trimEnd(),
  ]);
  return { head: ['Of the values themselves', ''], rows };
}

/** The fit's statistics, or only those that belong with the answer. */
export function statisticsTable({ model, result }: Subject, fit: Fit, only?: 'headline'): Table {
  const rows = Object.entries(fit.statistics).flatMap(([name, value]) => {
    const quantity = quantityOf(model, name);
    if (only && !quantity.headline) return [];
    return [[labelled(quantity, dataUnit(model, result.data)), statistic(quantity, value, only ? 5 : 7)]];
  });
  return { head: ['Statistic', 'Value'], rows };
}

export function matrixTables({ model }: Subject, { matrices = {}, matrixNames = [] }: Fit): Table[] {
  return Object.entries(matrices).map(([name, matrix]) => ({
    head: [quantityOf(model, name).label, ...matrixNames],
    rows: matrix.map((row, i) => [matrixNames[i], ...row.map((value) => statistic(quantityOf(model, name), value, 4))]),
  }));
}

/** "Intervals: Student t (Mean), chi-square (Variance, SD)." */
export function methodsOf({ model }: Subject, fit: Fit): string | undefined {
  const methods = new Map<string, string[]>();
  for (const [name, { interval }] of estimatesOf(fit)) {
    if (interval)
      methods.set(interval.method, [...(methods.get(interval.method) ?? []), estimatedQuantity(model, name).label]);
  }
  const parts = [...methods].map(([method, labels]) =>
    methods.size > 1 ? `${method} (${labels.join(', ')})` : method,
  );
  return parts.length > 0 ? `Intervals: ${parts.join(', ')}.` : undefined;
}

/** "setosa · Log-normal", or empty for a lone fit. */
export function fitTitle(model: Declaration, { group, family }: Fit): string {
  return [group, family && quantityOf(model, family).label].filter((part) => part !== undefined).join(' · ');
}

function rankingTable(model: Declaration, fits: Fit[]): Table {
  const listed = Object.entries(model.quantities).filter(([, { ranks }]) => ranks);
  const rows = fits.map((fit) => [
    fitTitle(model, fit),
    ...listed.map(([name, quantity]) => {
      const value = fit.statistics[name] as number | undefined;
      return value === undefined
        ? ''
        : quantity.format === 'probability' && value < 0.001
          ? '< 0.001'
          : statistic(quantity, value, 3);
    }),
  ]);
  return withoutEmptyColumns({ head: ['Family', ...listed.map(([, { ranks = '' }]) => ranks)], rows });
}

function comparisonRows(title: string, entries: [string, Estimate][]): Table {
  const estimates = entries.map(([, estimate]) => estimate);
  const rows = entries.map(([label, estimate]) => {
    const { estimate: value, interval } = rounded(estimate);
    return [label, value, interval, estimate.interval?.method ?? ''];
  });
  return withoutEmptyColumns({ head: [title, 'Estimate', intervalHeading('confidence', estimates), ''], rows });
}

function statistic({ format }: Quantity, value: number, digits: number): string {
  if (typeof format === 'object') return decimals(value, format.places);
  if (format === 'probability') return probability(value);
  if (format === 'log-probability') return `${fromLogarithm(value)} (ln P = ${plain(value, digits)})`;
  return plain(value, digits);
}

function intervalHeading(kind: Declaration['intervals'], estimates: Estimate[]): string {
  const level = estimates.find(({ interval }) => interval)?.interval?.level;
  return level === undefined ? '' : `${percent(level)} ${kind} interval`;
}

function withoutEmptyColumns({ head, rows }: Table): Table {
  const isUsed = (_: string, column: number): boolean => rows.some((row) => row[column] !== '');
  return { head: head.filter(isUsed), rows: rows.map((row) => row.filter(isUsed)) };
}
