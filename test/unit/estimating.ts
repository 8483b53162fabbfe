import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { Engine } from '../../src/engine/engine';

export const engine = new Engine({ mayStall: true });
export const IRIS = { text: readFileSync('media/samples/iris.csv', 'utf8') };
export const FOUR = { text: '1 2 1.5 0.5' };

export async function fitted(model, data, options = {}, columns = {}) {
  const result = await engine.estimate({ model, data, options, columns });
  expect(result.reason).toBeUndefined();
  return result;
}

export async function fitOf(...request) {
  return (await fitted(...request)).fits[0];
}

export async function refusal(model, data, options = {}, columns = {}) {
  return (await engine.estimate({ model, data, options, columns })).reason;
}

/** Matches a number to so many significant digits. */
export function near(value, digits = 9) {
  return expect.closeTo(value, digits - 1 - Math.ceil(Math.log10(Math.abs(value) || 1)));
}

export function ends(low, high, digits) {
  return { low: near(low, digits), high: near(high, digits) };
}
