import { dsvFormat } from 'd3-dsv';
import type { Declaration } from '../protocol/declaration';
import type { Comparison, Estimate, Fit } from '../protocol/result';
import { dataUnit, estimatedQuantity, estimatesOf, quantityOf, unitOf } from './labels';
import type { Exported } from './report';
import { referenceGroup } from './tables';

type Cell = string | number | undefined;

const HEAD = ['group', 'family', 'quantity', 'value', 'se', 'low', 'high', 'level', 'method', 'unit'];

/** One row for each number, unrounded, for a program or a spreadsheet. */
export function asSheet(subject: Exported, separator: string, decimal: string): string {
  const { model, result, robust, baseline } = subject;
  const unit = dataUnit(model, result.data);
  const compared = ({ group, difference, ratio }: Partial<Comparison>, other: string | undefined): Cell[][] => [
    ...(difference ? [row({ group }, `difference from ${other}`, difference, unit)] : []),
    ...(ratio ? [row({ group }, `ratio to ${other}`, ratio)] : []),
  ];
  const reference = referenceGroup(result.fits);
  const rows: Cell[][] = [
    ...result.fits.flatMap((fit) => [row(fit, 'n', { value: fit.n }), ...fitRows(model, fit, unit)]),
    ...(robust ? fitRows(robust.model, robust.fit, unit) : []),
    ...(result.comparisons ?? []).flatMap((comparison) => compared(comparison, reference)),
    ...compared({ group: result.fits[subject.shown ?? 0].group, ...baseline }, 'baseline'),
  ];
  const written = (cell: Cell): string =>
    typeof cell === 'number' ? String(cell).replace('.', decimal) : inert(cell ?? '');
  return `${dsvFormat(separator).formatRows([HEAD, ...rows].map((cells) => cells.map(written)))}\n`;
}

function fitRows(model: Declaration, fit: Fit, unit: string | undefined): Cell[][] {
  const { matrices = {}, matrixNames = [] } = fit;
  return [
    ...estimatesOf(fit).map(([name, estimate]) =>
      row(fit, name, estimate, unitOf(estimatedQuantity(model, name), unit)),
    ),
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

function row({ group, family }: Partial<Fit>, name: string, { value, se, interval }: Estimate, unit?: string): Cell[] {
  return [group, family, name, value, se, interval?.low, interval?.high, interval?.level, interval?.method, unit];
}

/** A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text. */
function inert(text: string): string {
  return /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(text) ? `'${text}` : text;
}
