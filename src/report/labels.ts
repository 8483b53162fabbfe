import { mainRole, type Declaration, type Quantity } from '../protocol/declaration';
import type { Reading } from '../protocol/reading';
import type { Estimate, Fit } from '../protocol/result';
import { grouped } from '../protocol/words';
import { counted, superscript } from './round';

export const SEPARATOR_NAMES: Record<string, string> = {
  ',': 'comma',
  ';': 'semicolon',
  '\t': 'tab',
  '|': 'pipe',
  ' ': 'spaces',
};

export function quantityOf(model: Declaration, name: string): Quantity {
  return Object.hasOwn(model.quantities, name) ? model.quantities[name] : { label: name };
}

/** The quantity that an estimate stands for. Where the user named it, that name is its label. */
export function estimatedQuantity(model: Declaration, name: string): Quantity {
  return model.ownNames ? { label: name } : quantityOf(model, name);
}

/** A fit's estimates, in the order of its matrices where it has any: an object puts names like "2020" first. */
export function estimatesOf({ estimates, matrixNames = [] }: Fit): [string, Estimate][] {
  const names = Object.keys(estimates);
  const ordered = names.length === matrixNames.length && names.every((name) => matrixNames.includes(name));
  return (ordered ? matrixNames : names).map((name) => [name, estimates[name]]);
}

/** The unit of the column that the model explains. */
export function dataUnit(model: Declaration, { used }: Reading): string | undefined {
  return used.find(({ role }) => role === mainRole(model).name)?.unit;
}

export function unitOf({ unitPower }: Quantity, unit: string | undefined): string | undefined {
  if (!unit || !unitPower) return undefined;
  if (unitPower === 1) return unit;
  return (/^[\p{L}°%\p{Sc}]+$/u.test(unit) ? unit : `(${unit})`) + superscript(unitPower);
}

/** "Variance (mg²)" */
export function labelled(quantity: Quantity, unit: string | undefined): string {
  const own = unitOf(quantity, unit);
  return own ? `${quantity.label} (${own})` : quantity.label;
}

/** "Sepal.Length by Species", "counts against time" */
export function subjectOf(model: Declaration, reading: Reading | undefined): string {
  const used = reading?.used ?? [];
  const named = (wanted: string): string => {
    const names = used.filter(({ role }) => role === wanted).map(({ name }) => name);
    return names.length > 2 ? counted(names.length, 'column') : names.join(' and ');
  };
  const main = mainRole(model).name;
  const [against, by] = [main === 'y' && named('x'), named('by')];
  const subject = named(main) || 'Typed summary';
  return subject + (against ? ` against ${against}` : '') + (by ? ` by ${by}` : '');
}

/** "150 values · 0 missing" */
export function countsOf(model: Declaration, fits: Fit[], reading: Reading): string {
  const n = [...new Map(fits.map((fit) => [fit.group, fit.n])).values()].reduce((sum, size) => sum + size, 0);
  const noun = mainRole(model).name === 'y' || mainRole(model).many ? 'row' : 'value';
  return `${counted(n, noun)} · ${grouped(reading.skipped)} missing`;
}

/** "semicolon, decimal comma, header" */
export function formatOf({ layout, separator, decimal, header }: Reading): string {
  const shape = {
    table: separator ? (SEPARATOR_NAMES[separator] ?? separator) : 'one column',
    list: 'list',
    log: 'log lines',
    given: '',
  };
  return [shape[layout], decimal === ',' && 'decimal comma', header && 'header'].filter(Boolean).join(', ');
}
