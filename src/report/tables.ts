import type { Declaration, Quantity } from '../protocol/declaration';
import { hasEstimates, type Estimate, type Fit, type Fitted } from '../protocol/result';
import { grouped } from '../protocol/words';
import { dataUnit, estimatedQuantity, estimatesOf, labelled, quantityOf } from './labels';
import { decimals, fromLogarithm, percent, pIs, plain, probability, resolving, rounded, scientific } from './round';

/** Rounded and labelled text, ready for the panel and for every export. The first cell of a row names it. */
export interface TextTable {
  head: string[];
  rows: string[][];
}

/** What every table is made from. */
export interface Subject {
  model: Declaration;
  result: Fitted;
}

const MOST_ESTIMATES_COMPARED = 8;

/** `names` and `remarks` go with the rows: an estimate's name, and how it stands to an expected value and to its inputs. */
export function estimatesTable(
  { model, result }: Subject,
  fit: Fit,
): TextTable & { names: string[]; remarks: string[] } {
  const unit = dataUnit(model, result.data);
  const estimates = shownEstimates(model, fit);
  const rows = estimates.map(([name, estimate]) => {
    const { estimate: value, interval, alike } = rounded(estimate);
    const beside = Object.entries(fit.statistics).flatMap(([statistic, number]) => {
      const place = quantityOf(model, statistic).beside;
      return place?.estimate === name ? [`${place.as}: ${alike(number)}`] : [];
    });
    return [labelled(estimatedQuantity(model, name, result), unit), value, interval, beside.join(', ')];
  });
  const heading = intervalHeading(
    fit.intervals ?? model.intervals,
    estimates.map(([, estimate]) => estimate),
  );
  return {
    ...withoutEmptyColumns({ head: ['', 'Estimate', heading, ''], rows }),
    names: estimates.map(([name]) => name),
    remarks: estimates.map(([, estimate]) => [againstOf(estimate), sharesOf(estimate)].filter(Boolean).join(' ')),
  };
}

/** Without an estimate that nobody asked for and that only repeats another. */
function shownEstimates(model: Declaration, fit: Fit): [string, Estimate][] {
  const all = estimatesOf(fit);
  const repeats = (name: string, { value, against }: Estimate): boolean =>
    !against && all.some(([other, estimate]) => other !== name && estimate.value === value);
  return all.filter(([name, estimate]) => !quantityOf(model, name).isUsual || !repeats(name, estimate));
}

/** "0.16σ from 9.807: compatible." */
function againstOf({ against, interval }: Estimate): string {
  if (!against) return '';
  const { value, sigmas, pValue } = against;
  const verdict = pValue >= 1 - (interval?.level ?? 0.95) ? 'compatible' : `not compatible (${pIs(pValue)})`;
  return `${plain(Math.abs(sigmas), 2)}σ from ${plain(value, 12)}: ${verdict}.`;
}

/** "Share of the error: l 62%, the data 38%." */
function sharesOf({ shares = {} }: Estimate): string {
  const entries = Object.entries(shares);
  const rest = entries.reduce((left, [, share]) => left - share, 1);
  const parts = [...entries, ...(Math.abs(rest) > 1e-6 ? [['the data', rest] as const] : [])].sort(
    (a, b) => b[1] - a[1],
  );
  const written = (share: number): string => (Math.abs(share) < 0.005 ? '< 1%' : `${decimals(100 * share, 0)}%`);
  return parts.length > 1
    ? `Share of the error: ${parts.map(([name, share]) => `${name} ${written(share)}`).join(', ')}.`
    : '';
}

/** The curve's height at given x, and x read back from given y. */
export function predictionsTable({ result }: Subject, { predictions = [], intervals }: Fit): TextTable {
  const [x, y] = ['x', 'y'].map((wanted) => result.data.used.find(({ role }) => role === wanted)?.name ?? wanted);
  const isReadBack = (prediction: (typeof predictions)[number]): boolean => prediction.x.interval !== undefined;
  const found = predictions.map((each) => (isReadBack(each) ? each.x : each.y));
  const rows = predictions.map((each, i) => {
    const { estimate, interval } = rounded(found[i]);
    return [
      isReadBack(each) ? `${x} for ${y} = ${plain(each.y.value, 12)}` : `${y} at ${x} = ${plain(each.x.value, 12)}`,
      estimate,
      interval,
    ];
  });
  return withoutEmptyColumns({
    head: ['From the curve', 'Estimate', intervalHeading(intervals ?? 'confidence', found)],
    rows,
  });
}

export function simulationTable({ model }: Subject, { simulation }: Fit): TextTable {
  const { n = 0, repeats = 0, estimates = {} } = simulation ?? {};
  const rows = Object.entries(estimates).map(([name, { truth, mean, sd, coverage }]) => {
    const { estimate: bias, alike } = rounded({ value: mean - truth, se: sd / Math.sqrt(repeats) });
    return [
      quantityOf(model, name).label,
      alike(truth),
      plain(sd, 2),
      bias,
      coverage === undefined ? '' : `${decimals(100 * coverage, 1)}%`,
    ];
  });
  return {
    head: [`${grouped(repeats)} × (n = ${grouped(n)})`, 'Truth', 'Spread', 'Bias', 'Coverage'],
    rows,
  };
}

/** The groups side by side, or the families ranked, with the index of each row's fit. Nothing for a single fit. */
export function overviewTable({ model, result }: Subject, shown: number): (TextTable & { fits: number[] }) | undefined {
  const { fits } = result;
  if (fits.length < 2 || model.comparesRuns) return undefined;
  const all = fits.map((_, index) => index);
  if (fits.some(({ group }, i) => i > 0 && group === fits[i - 1].group)) {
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
  const names = [
    ...new Set(fits.filter(hasEstimates).flatMap((fit) => shownEstimates(model, fit).map(([name]) => name))),
  ].slice(0, MOST_ESTIMATES_COMPARED);
  const unit = dataUnit(model, result.data);
  return {
    fits: all,
    head: ['Group', 'n', ...names.map((name) => labelled(estimatedQuantity(model, name, result), unit))],
    rows: fits.map((fit) => [
      `${fit.group}${fit.notes.some(({ warning }) => warning) ? ' ⚠' : ''}`,
      String(fit.n),
      ...names.map((name) =>
        Object.hasOwn(fit.estimates, name) ? rounded(fit.estimates[name]).estimate : hasEstimates(fit) ? '' : 'no fit',
      ),
    ]),
  };
}

/** The values of another model, as they accompany this one. */
export function companionTable(model: Declaration, { estimates }: Fit, unit: string | undefined): TextTable {
  const spread = Object.entries(estimates).find(([name]) => quantityOf(model, name).isSpread)?.[1].value ?? 0;
  const rows = Object.entries(estimates).map(([name, { value }]) => [
    quantityOf(model, name).label,
    `${resolving(value, spread)} ${unit ?? ''}`.trimEnd(),
  ]);
  return { head: ['In the sample', 'Value'], rows };
}

/** The fit's statistics, or only those that belong with the answer. */
export function statisticsTable({ model, result }: Subject, fit: Fit, only?: 'headline'): TextTable {
  const all = Object.entries(fit.statistics).map(([name, value]) => ({ ...quantityOf(model, name, result), value }));
  const rows = [...all.filter(({ headline }) => headline), ...all.filter(({ headline }) => !headline && !only)].map(
    (each) => [
      labelled(each, dataUnit(model, result.data)),
      statistic(each, each.value, each.digits ?? (only ? 5 : 7)),
    ],
  );
  return { head: ['Statistic', 'Value'], rows };
}

export function matrixTables({ model }: Subject, { matrices = {}, matrixNames = [] }: Fit): TextTable[] {
  return Object.entries(matrices).map(([name, matrix]) => ({
    head: [quantityOf(model, name).label, ...matrixNames],
    rows: matrix.map((row, i) => [matrixNames[i], ...row.map((value) => statistic(quantityOf(model, name), value, 4))]),
  }));
}

/** "Intervals: Student t (Mean), chi-square (Variance, SD)." */
export function methodsOf({ model, result }: Subject, fit: Fit): string | undefined {
  const methods = new Map<string, string[]>();
  for (const [name, { interval }] of shownEstimates(model, fit)) {
    if (interval)
      methods.set(interval.method, [
        ...(methods.get(interval.method) ?? []),
        estimatedQuantity(model, name, result).label,
      ]);
  }
  const parts = [...methods].map(([method, labels]) =>
    methods.size > 1 ? `${method} (${labels.join(', ')})` : method,
  );
  return parts.length > 0 ? `Intervals: ${parts.join(', ')}.` : undefined;
}

/** "setosa · Log-normal", or empty for a lone fit. */
export function fitTitle(model: Declaration, { group, each, family, estimates }: Fit): string {
  const kind = family && `${quantityOf(model, family).label}${estimates.weight2 ? ' mixture' : ''}`;
  return [each, group, kind].filter((part) => part !== undefined).join(' · ');
}

function rankingTable(model: Declaration, fits: Fit[]): TextTable {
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

function statistic({ format }: Quantity, value: number, digits: number): string {
  if (typeof format === 'object') return decimals(value, format.places);
  if (format === 'probability') return probability(value);
  if (format === 'log-probability') return `${fromLogarithm(value)} (ln P = ${plain(value, digits)})`;
  return Number.isInteger(value) || Math.abs(value) < 1e9 ? plain(value, digits) : scientific(value, digits);
}

export function intervalHeading(kind: Declaration['intervals'], estimates: Estimate[]): string {
  const level = estimates.find(({ interval }) => interval)?.interval?.level;
  return level === undefined ? '' : `${percent(level)} ${kind} interval`;
}

export function withoutEmptyColumns({ head, rows }: TextTable): TextTable {
  const isUsed = (_: string, column: number): boolean => rows.some((row) => row[column] !== '');
  return { head: head.filter(isUsed), rows: rows.map((row) => row.filter(isUsed)) };
}
