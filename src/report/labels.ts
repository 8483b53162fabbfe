import { mainRole, type Declaration, type Quantity } from '../protocol/declaration';
import type { Reading } from '../protocol/reading';
import type { Estimate, Fit, Fitted } from '../protocol/result';
import { grouped } from '../protocol/words';
import { printOption } from './option-text';
import { counted, superscript } from './round';

export const SEPARATOR_NAMES: Record<string, string> = {
  ',': 'comma',
  ';': 'semicolon',
  '\t': 'tab',
  '|': 'pipe',
  ' ': 'spaces',
};

/** With the result, a label says what was asked: "P(X > 78)". */
export function quantityOf(model: Declaration, name: string, { options = {} }: Pick<Fitted, 'options'> = {}): Quantity {
  if (!Object.hasOwn(model.quantities, name)) return { label: name };
  const quantity = model.quantities[name];
  return {
    ...quantity,
    label: quantity.label.replace(/\{(\w+)\}/, (_, option: string) => printOption(options[option]) || option),
  };
}

/** The quantity that an estimate stands for. Where the user named it, that name is its label. */
export function estimatedQuantity(model: Declaration, name: string, result?: Pick<Fitted, 'options'>): Quantity {
  const isOwn =
    Object.hasOwn(result?.options?.derived ?? {}, name) || (model.ownNames && !quantityOf(model, name).isEstimate);
  return isOwn ? { label: name } : quantityOf(model, name, result);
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
  if (model.roles.length === 0) return '';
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
  if (model.roles.length === 0) return '';
  const n = [...new Map(fits.map((fit) => [`${fit.group}\n${fit.each}`, fit.n])).values()].reduce(
    (sum, size) => sum + size,
    0,
  );
  const noun = mainRole(model).name === 'y' || mainRole(model).many ? 'row' : 'value';
  return `${counted(n, noun)} · ${grouped(reading.skipped)} missing${reading.filtered === undefined ? '' : ` · ${grouped(reading.filtered)} filtered out`}`;
}

/** "semicolon, decimal comma, header" */
export function formatOf({ layout, separator, decimal, header, sheet }: Reading): string {
  const shape = {
    table:
      sheet !== undefined ? `sheet ${sheet}` : separator ? (SEPARATOR_NAMES[separator] ?? separator) : 'one column',
    list: 'list',
    log: 'log lines',
    given: '',
  };
  return [shape[layout], decimal === ',' && 'decimal comma', header && 'header'].filter(Boolean).join(', ');
}
