import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { Engine } from '../../src/engine/engine';

export const engine = new Engine({ mayStall: true });
export const IRIS = { text: readFileSync('media/samples/iris.csv', 'utf8') };
export const FOUR = { text: '1 2 1.5 0.5' };

export async function fitted(model, data, options = {}, columns = {}, prepare = {}) {
  const result = await engine.estimate({ model, data, options, columns, prepare });
  expect(result.reason).toBeUndefined();
  return result;
}

export async function fitOf(...request) {
  return (await fitted(...request)).fits[0];
}

export async function refusal(model, data, options = {}, columns = {}, prepare = {}) {
  return (await engine.estimate({ model, data, options, columns, prepare })).reason;
}

/** Columns as a CSV table, for data that has labels. Row i is on line i + 2. */
export function table(columns) {
  const cells = Object.values(columns);
  const rows = cells[0].map((_, row) => cells.map((column) => column[row]));
  return { text: `${[Object.keys(columns), ...rows].join('\n')}\n` };
}

export const noteOf = ({ notes }, code) => notes.find((note) => note.code === code);

export const warningsOf = ({ notes }) => notes.filter(({ warning }) => warning).map(({ message }) => message);

export const valuesOf = ({ estimates }) =>
  Object.fromEntries(Object.entries(estimates).map(([name, { value }]) => [name, value]));

/** The names of the estimates that have an error or an interval. */
export const uncertain = ({ estimates }) =>
  Object.keys(estimates).filter((name) => estimates[name].se !== undefined || estimates[name].interval);

/** Matches a number to so many significant digits. */
export function near(value, digits = 9) {
  return expect.closeTo(value, digits - 1 - Math.ceil(Math.log10(Math.abs(value) || 1)));
}

export function ends(low, high, digits) {
  return { low: near(low, digits), high: near(high, digits) };
}
