import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stampOf } from '../../../src/editor/sources/anchor';
import { Store } from '../../../src/editor/store';
import { DECLARATIONS } from '../../../src/engine/engine';
import { optionsInForce } from '../../../src/protocol/session';
import { readSession } from '../../../src/protocol/stored';
import { engine, IRIS, near } from '../estimating';
import { mementoOf } from './memento';

// The fixtures are what version 0.1.0 stored in a real editor, with the workspace's path changed.

const stored = (name) => JSON.parse(readFileSync(`test/fixtures/stored-v1/${name}.json`, 'utf8'));
const DOUBT = { text: 'id\tv\na\t1,234\nb\t2,345\nc\t3,100\nd\t9,999\n' };

const analyse = (data) => (session) => {
  const { model, columns, format, source, view } = session;
  const request = { model, data, columns, options: optionsInForce(session) };
  return engine.analyse({ ...request, format: { ...format, selection: source.selection } }, view, undefined, {});
};

/** The session, which must itself be fit to store, and the fit that it shows. */
async function opened(state, data) {
  const session = await readSession(state, DECLARATIONS, analyse(data));
  const again = JSON.parse(JSON.stringify(session));
  expect(await readSession(again, DECLARATIONS, analyse(data))).toEqual(session);
  const { result, shown, chosen } = await analyse(data)(session);
  expect(result.reason).toBeUndefined();
  return { session, chosen, fit: result.fits[shown], reading: result.data };
}

describe('version 1', () => {
  test('a corrected reading gives the sample that was pinned from it', async () => {
    const { session, fit } = await opened(stored('corrected-session'), DOUBT);
    expect(session).toEqual({ ...stored('corrected-session'), version: 2 });
    expect([fit.n, fit.estimates.mean.value]).toEqual([3, near(stored('workspace-state')['baseline/1'].mean)]);
  });

  test('the rank of a family becomes its name', async () => {
    const { session, fit } = await opened(stored('ranking-session'), IRIS);
    expect(session).toEqual({ ...stored('ranking-session'), version: 2, view: { family: 'gumbel' } });
    expect([fit.family, fit.n]).toEqual(['gumbel', 100]);
  });

  test('the index of a group becomes its name', async () => {
    const state = { ...stored('ranking-session'), model: 'gaussian', view: { shown: 1, bins: 9 } };
    const { session } = await opened({ ...state, columns: { x: 'Sepal.Width', by: 'Species' } }, IRIS);
    expect(session.view).toEqual({ group: 'versicolor', bins: 9 });
  });

  test('a prior keeps its values and its origin', async () => {
    const state = stored('carried-session');
    const { session, fit } = await opened(state, { summary: { n: 4, mean: 3.25, sd: 1 } });
    expect(optionsInForce(session)).toEqual(state.options);
    expect(session.carried.batches).toMatchObject([{ label: 'four-observations.txt', uri: state.priorFrom.uri }]);
    expect(fit.estimates.mean.value).toEqual(near(2.25));
  });

  test('a lone list is found under the name of its array', async () => {
    const state = { ...stored('corrected-session'), columns: { x: 'Values' }, format: {} };
    expect((await opened(state, { text: 'masses = [2.5, 4.5, 9.5]\n' })).fit.estimates.mean.value).toBe(5.5);
  });

  test.each([
    ['curve', { y: 'y' }, ['Row', 'y']],
    ['poisson-line', { y: 'y' }, ['Row', 'y']],
    ['bayes-rate', { x: 'y' }, ['y']],
    ['bayes-proportion', { x: 'ok' }, ['ok']],
  ])('%s infers no column that was left out', async (model, columns, used) => {
    const text = 'x,y,sigma,exposure,trials,ok\n10,3,0.5,2,9,1\n20,5,0.6,3,9,0\n40,8,0.4,2,9,1\n80,9,0.7,5,9,1\n';
    const { reading } = await opened({ ...stored('corrected-session'), model, columns, format: {} }, { text });
    expect(reading.used.map(({ name }) => name)).toEqual(used);
  });

  test("the baseline and a file's corrections are found, and again after they have been migrated", async () => {
    const [globalState, workspaceState] = ['global-state', 'workspace-state'].map((name) => mementoOf(stored(name)));
    const store = new Store({ globalState, workspaceState }, async () => true);
    expect(store.baseline).toEqual(stored('workspace-state')['baseline/1']);
    store.rename((uri) => uri.replace('doubt', 'renamed'));
    const subject = { uri: 'file:///workspace/renamed.tsv', stamp: stampOf(DOUBT.text.split('\n'), DOUBT.text) };
    expect(store.corrections.mayHave(subject.uri)).toBe(true);
    expect(await store.corrections.find(subject)).toEqual({ decimal: ',', lines: [2, 4] });
    expect(globalState.keys()).toEqual(['corrections/2']);
    expect(await store.corrections.find(subject)).toEqual({ decimal: ',', lines: [2, 4] });
  });
});

test.each([
  [{ colour: 'red' }, 'has no key "colour"'],
  [{ view: { shown: 1 } }, '"view" has no key "shown"'],
  [{ format: { header: 'yes' } }, '"format.header" must be true or false'],
  [{ prepare: { where: 3 } }, '"prepare.where" must be'],
  [{ source: { kind: 'socket' } }, '"source.kind" must be resource, files, text, summary or none'],
  [{ source: null }, '"source" must be an object'],
  [{ carried: { options: {}, columns: {} } }, '"carried" needs a key "batches"'],
  [{ options: [] }, '"options" must be an object'],
  [{ model: 'oracle' }, 'There is no model "oracle"'],
  [{ version: 3 }, '"version" must be 1 or 2'],
])('the state %j is refused by name', async (fault, message) => {
  const state = { ...stored('corrected-session'), version: 2, ...fault };
  expect((await readSession(state, DECLARATIONS, analyse(DOUBT))).reason.message).toContain(message);
});

test.each([undefined, null, 'text'])('%j is no state', async (state) => {
  expect((await readSession(state, DECLARATIONS, analyse(DOUBT))).reason.message).toContain('must be an object');
});
