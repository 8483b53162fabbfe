import { describe, expect, test } from 'vitest';
import { engine, fitted, near, noteOf, table } from '../estimating';

const analysed = (data, options, columns = {}) =>
  engine.analyse({ model: 'distribution', data, options, columns }, {}, undefined, {});

describe('a frequency table of more than a million values', () => {
  const data = table({ x: [1, 2, 3, 4, 5, 100], n: [1e7, 2e7, 4e7, 2e7, 1e7, 3] });
  const columns = { x: 'x', count: 'n' };

  test('keeps its size within a window, which leaves out even the rarest values', async () => {
    // The window is 25 SDs wide to each side, so the fit is the plain one: the variance is 1.2, and the error √(1.2/n).
    const result = await fitted('distribution', data, { family: 'normal', rounded: false, range: [-25, 31] }, columns);
    expect(result.fits[0]).toMatchObject({
      n: 1e8,
      estimates: {
        mean: { value: near(3, 7), se: near(Math.sqrt(1.2e-8), 3) },
        sd: { value: near(Math.sqrt(1.2), 7) },
      },
    });
    expect(noteOf(result, 'range').message).toBe('The range leaves out 3 of the 100,000,003 values.');
    const cut = await fitted('distribution', data, { family: 'normal', rounded: false, range: [1.5, 31] }, columns);
    expect(cut.fits[0].n).toBe(9e7);
  });

  test('is drawn with its own cumulative shares', async () => {
    const { plots } = await analysed(data, { family: 'normal' }, columns);
    const [{ x, y }] = plots.find(({ id }) => id === 'cdf').marks;
    expect([...new Set(x)]).toEqual([1, 2, 3, 4, 5]);
    expect([...new Set(y)]).toEqual([0, 0.1, 0.3, 0.7, 0.9, 1].map((share) => near(share, 5)));
  });
});

test('the working of AIC counts the two parameters of a decay on a background', async () => {
  const x = Array.from({ length: 300 }, (_, i) => (i < 200 ? -Math.log((i + 0.5) / 200) : (i - 199.5) / 10));
  const { working } = await analysed({ arrays: { x } }, { preset: 'decay', range: [0, 10] });
  expect(working.find(({ title }) => title === "Akaike's criterion").tex).toContain('= 2 \\cdot {2} - 2');
});
