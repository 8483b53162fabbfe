import { expect } from 'vitest';
import { parseSaved } from '../../../src/saved/file';
import { faultsOf, Run } from '../../../src/saved/run';
import { engine } from '../estimating';

export async function runText(text) {
  const run = new Run(parseSaved(text), (request) => engine.estimate(request));
  const outcomes = await run.all();
  const results = Object.fromEntries(outcomes.map(({ name, result }) => [name, result]));
  const fitted = outcomes.filter(({ origin }) => origin).map(({ name }) => name);
  return { outcomes, results, fitted, faults: faultsOf(run.file, outcomes) };
}

export const runAll = (analyses) => runText(JSON.stringify({ version: 1, analyses }, null, 2));

export async function resultsOf(analyses) {
  const { results, faults } = await runAll(analyses);
  expect(faults).toEqual([]);
  return results;
}

export const propagate = (given, derived) => ({ model: 'propagate', options: { given, derived } });
export const estimateOf = (result, name) => result.fits[0].estimates[name];
