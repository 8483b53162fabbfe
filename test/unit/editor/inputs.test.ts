import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { KeptInputs } from '../../../src/editor/inputs/kept';
import { definitionsIn } from '../../../src/editor/inputs/lines';
import { freeName, namesInUse } from '../../../src/editor/inputs/names';
import { keptText, originNotes, withCorrelationsFollowed } from '../../../src/editor/inputs/options';
import { DECLARATIONS } from '../../../src/engine/engine';
import { declarationOf } from '../../../src/protocol/declaration';
import { inputFrom } from '../../../src/saved/inputs';
import { engine, fitOf, IRIS, near } from '../estimating';

test('selected lines become inputs and derived quantities', () => {
  const text =
    'Pendulum\r\n- l = 1.00 ± 0.01 m # ruler\nT = 2,006 +- 0,5; n = 10\nconst c = 3.1(2),\nw = 2pi\nd = 2l\ng = 4*pi^2*l/T^2\nl = 2\na b = 3\nl == 1';
  expect(definitionsIn(text)).toEqual({
    given: { l: '1.00 ± 0.01 m', T: '2,006 +- 0,5', n: '10', c: '3.1(2)' },
    derived: { w: '2pi', d: '2l', g: '4*pi^2*l/T^2' },
    unread: ['Pendulum', 'l = 2', 'a b = 3', 'l == 1'],
  });
});

test.each([
  [['Km', 'wild type'], 'Km_wild_type'],
  [['time (s)'], 'time_s'],
  [['2020'], 'v2020'],
  [['pi'], 'pi_2'],
  [['m'], 'm_3'],
  [['τ'], 'τ'],
])('%j is called %s', (words, name) => {
  expect(freeName(words, new Set(['m', 'm_2']))).toBe(name);
});

test.each([
  [4.446466037324434, 0.028626802230371243, '4.446466 ± 0.0286268'],
  [299792458.1234567, 0.00123456789, '299792458.1234567 ± 0.00123457'],
  [-1.23456789e-9, 5.4321987, '-1.23457e-9 ± 5.4322'],
  [0, 1, '0 ± 1'],
  [1 / 3, 0, 1 / 3],
])('%d ± %d is kept as %s', (value, error, text) => {
  expect(keptText({ value, error })).toBe(text);
});

describe('kept estimates', () => {
  const DECAY = {
    model: 'curve',
    data: { text: readFileSync('media/samples/simulated-decay.csv', 'utf8') },
    options: { preset: 'exponential-background' },
  };

  /** Each from a run of its own, as the panel gives them. */
  async function keeping(...picks) {
    const kept = new KeptInputs();
    for (const [request, name, index = 0] of picks) {
      const result = await engine.estimate(request);
      const input = inputFrom({ label: 'a fit', request, result, inputs: new Map() }, result.fits[index], name);
      expect(await kept.keep(input, (probe) => engine.estimate(probe))).toEqual([]);
    }
    return kept;
  }

  test('have their value and their correlation, even where one was derived in between', async () => {
    const later = { ...DECAY, options: { ...DECAY.options, derived: { area: 'A*tau', ratio: 'area/A' } } };
    const kept = await keeping([DECAY, 'A'], [DECAY, 'A'], [later, 'area']);
    expect(kept.labels).toEqual([expect.stringMatching(/^A = [\d.]+ ± [\d.]+$/), expect.stringMatching(/^area = /)]);
    const session = kept.takeInto({ options: { derived: { back: 'area/A' } } }, new Set());
    const [{ back }, { tau }] = [
      (await fitOf('propagate', undefined, session.options)).estimates,
      (await engine.estimate(DECAY)).fits[0].estimates,
    ];
    expect([back.value, back.se]).toEqual([near(tau.value, 6), near(tau.se, 5)]);
    expect(originNotes(session).map(({ message }) => message)).toEqual([
      'A comes from a fit.',
      'area comes from a fit.',
    ]);
    expect(kept.labels).toEqual([]);
  });

  test('leave the parameters of the next fit free', async () => {
    const kept = await keeping([DECAY, 'A'], [DECAY, 'tau']);
    const analysis = await engine.analyse(DECAY, {}, undefined, {});
    const { options } = kept.takeInto(DECAY, namesInUse(declarationOf(DECLARATIONS, 'curve'), DECAY, analysis));
    expect([options.given, options.correlations].map(Object.keys)).toEqual([['A_2', 'tau_2'], ['A_2 & tau_2']]);
    expect((await fitOf('curve', DECAY.data, options)).estimates.tau.se).toEqual(
      near(analysis.result.fits[0].estimates.tau.se, 6),
    );
  });

  test('of groups are named after them, and are independent', async () => {
    const request = { model: 'gaussian', data: IRIS, columns: { x: 'Sepal.Length', by: 'Species' } };
    const { options } = (await keeping([request, 'mean', 0], [request, 'mean', 2])).takeInto(
      { options: {} },
      new Set(),
    );
    expect([Object.keys(options.given), options.correlations]).toEqual([['mean_setosa', 'mean_virginica'], undefined]);
  });
});

test('a correlation and an origin follow a renamed input, and go with its kept value', () => {
  const before = {
    options: { given: { m: '1 ± 0.1', q: '2 ± 0.2' }, correlations: { 'm & q': -0.8 } },
    origins: { '1 ± 0.1': 'm from a fit.' },
  };
  const edited = (given) => ({ ...before, options: withCorrelationsFollowed(before, { given }) });
  const renamed = edited({ slope: '1 ± 0.1', q: '2 ± 0.3' });
  expect([renamed.options.correlations, originNotes(renamed)[0].message]).toEqual([
    { 'slope & q': -0.8 },
    'slope is m from a fit.',
  ]);
  const changed = edited({ m: '1.5 ± 0.1', q: '2 ± 0.2' });
  expect([changed.options.correlations, originNotes(changed)]).toEqual([undefined, []]);
});
