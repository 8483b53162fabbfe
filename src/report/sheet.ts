import { dsvFormat } from 'd3-dsv';
import type { Declaration } from '../protocol/declaration';
import type { Comparison, Estimate, Fit, Note } from '../protocol/result';
import { askedOf } from './asked';
import { referenceGroup } from './comparisons';
import { dataUnit, estimatedQuantity, estimatesOf, quantityOf, unitOf } from './labels';
import { isLeading, type Exported } from './report';

type Cell = string | number | undefined;
type Owner = Partial<Pick<Fit, 'group' | 'family' | 'each' | 'notes'>>;

const HEAD = ['group', 'family', 'quantity', 'value', 'se', 'low', 'high', 'level', 'method', 'unit', 'each', 'note'];

/** One row for each number, unrounded, for a program or a spreadsheet. An estimate's row carries its warnings. */
export function asSheet(subject: Exported, separator: string, decimal: string): string {
  const { model, result, robust = [], baseline } = subject;
  const unit = dataUnit(model, result.data);
  const compared = (
    { difference, ratio, pValue, ...owner }: Partial<Comparison>,
    other: string | undefined,
  ): Cell[][] => [
    ...(difference ? [row(owner, `difference from ${other}`, difference, unit)] : []),
    ...(ratio ? [row(owner, `${difference ? '' : 'overall '}ratio to ${other}`, ratio)] : []),
    ...(pValue === undefined ? [] : [row(owner, `pValue against ${other}`, { value: pValue })]),
  ];
  const reference = referenceGroup(result.fits);
  const notesOf = (fit: Fit): Note[] => [
    ...fit.notes,
    ...result.notes.filter(({ group = fit.group }) => group === fit.group),
  ];
  const rows: Cell[][] = [
    ...result.fits.flatMap((fit) => [
      row(fit, 'n', { value: fit.n }),
      ...fitRows(model, { ...fit, notes: notesOf(fit) }, unit),
      ...fit.notes.filter(isTelling).map((note) => said(fit, 'note', note.message)),
    ]),
    ...robust.flatMap((fit) =>
      fitRows(model.companion ?? model, fit, unit).map((cells) => cells.with(HEAD.indexOf('note'), 'In the sample')),
    ),
    ...[...(result.comparisons ?? []), ...(result.overall ?? [])].flatMap((comparison) =>
      compared(comparison, reference),
    ),
    ...compared({ group: result.fits[subject.shown ?? 0].group, ...baseline }, 'baseline'),
    ...(result.sharing ? [row({}, 'sharing pValue', { value: result.sharing.pValue })] : []),
    ...(result.data.filtered === undefined ? [] : [row({}, 'filtered out', { value: result.data.filtered })]),
    ...askedOf(model, result).map(([label, text]) => said({}, 'asked', `${label}: ${text}`)),
    ...result.notes.filter(isTelling).map((note) => said(note, 'note', note.message)),
  ];
  return written([HEAD, ...rows], separator, decimal);
}

/** One row for each draw from the posterior. */
export function asDraws({ result: { fits } }: Exported): string {
  const names = [...new Set(fits.flatMap(({ draws = {} }) => Object.keys(draws)))];
  const hasGroups = fits.some(({ group }) => group !== undefined);
  const rows = fits.flatMap(({ group, draws = {} }) =>
    (Object.values(draws).at(0) ?? []).map((_, i) => [
      ...(hasGroups ? [group] : []),
      ...names.map((name) => draws[name]?.[i]),
    ]),
  );
  return written([[...(hasGroups ? ['group'] : []), ...names], ...rows], ',', '.');
}

function isTelling(note: Note): boolean {
  return (
    isLeading(note) ||
    note.code === 'input-origin' ||
    ['model', 'origin', 'range', 'censored', 'carried-prior', 'reference-prior', 'one-side', 'time-origin'].includes(
      note.code,
    )
  );
}

function fitRows(model: Declaration, fit: Fit, unit: string | undefined): Cell[][] {
  const { matrices = {}, matrixNames = [], predictions = [], simulation } = fit;
  const warnings = fit.notes.flatMap(({ warning, message }) => (warning ? [message] : [])).join(' ');
  const numbers = (name: string, values: object): Cell[][] =>
    Object.entries(values).map(([key, value]: [string, number]) => row(fit, `${name}: ${key}`, { value }));
  return [
    ...estimatesOf(fit).flatMap(([name, estimate]) => [
      row(fit, name, estimate, unitOf(estimatedQuantity(model, name), unit), warnings),
      ...numbers(`${name} against`, estimate.against ?? {}),
      ...numbers(`${name} share of error`, estimate.shares ?? {}),
    ]),
    ...predictions.map(({ x, y }) =>
      x.interval
        ? row(fit, `x for y = ${y.value}`, x, undefined, warnings)
        : row(fit, `y at x = ${x.value}`, y, undefined, warnings),
    ),
    ...Object.entries(simulation?.estimates ?? {}).flatMap(([name, values]) => numbers(`${name} simulated`, values)),
    ...Object.entries(fit.statistics).map(([name, value]) =>
      row(fit, name, { value }, unitOf(quantityOf(model, name), unit)),
    ),
    ...Object.entries(matrices).flatMap(([name, matrix]) =>
      matrix.flatMap((values, i) =>
        values.slice(0, i + 1).map((value, j) => row(fit, `${name}(${matrixNames[j]}, ${matrixNames[i]})`, { value })),
      ),
    ),
  ];
}

function row(
  { group, family, each }: Owner,
  name: string,
  { value, se, interval }: Partial<Estimate>,
  unit?: string,
  note?: string,
): Cell[] {
  return [
    group,
    family,
    name,
    value,
    se,
    interval?.low,
    interval?.high,
    interval?.level,
    interval?.method,
    unit,
    each,
    note,
  ];
}

function said(owner: Owner, kind: 'asked' | 'note', text: string): Cell[] {
  return row(owner, kind, {}, undefined, text);
}

function written(rows: Cell[][], separator: string, decimal: string): string {
  const text = (cell: Cell): string =>
    typeof cell === 'number' ? String(cell).replace('.', decimal) : inert(cell ?? '');
  return `${dsvFormat(separator).formatRows(rows.map((cells) => cells.map(text)))}\n`;
}

/** A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text. */
export function inert(text: string): string {
  return /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(text) ? `'${text}` : text;
}
