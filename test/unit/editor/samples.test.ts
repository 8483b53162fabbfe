import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SAMPLES } from '../../../src/editor/samples';
import { TOOLS } from '../../../src/editor/tool-declarations';
import { runOnDisk } from '../../../src/saved/disk';
import { engine } from '../estimating';

const { contributes } = JSON.parse(readFileSync('package.json', 'utf8'));
const inSamples = (file) => `media/samples/${file}`;

async function resultOf(label) {
  const { file, otherFile, analysis, model, columns, options } = SAMPLES.find((sample) => sample.label === label);
  if (analysis) return (await runOnDisk(engine, inSamples(file))).outcomes.find(({ name }) => name === analysis).result;
  const data = otherFile ? { files: [file, otherFile].map(inSamples) } : { file: inSamples(file) };
  return engine.estimate({ model, data, columns, options });
}

test.each([
  ['Spring', ({ fits }) => fits[0].estimates.g, 9.807],
  ['Assay', ({ fits }) => fits[0].predictions[1].x, 10],
  ['Enzyme', ({ fits }) => fits[1].estimates.Km, 4],
  ['Lifetimes', ({ fits }) => fits[0].estimates.shape, 1.8],
  ['Decays in a window', ({ fits }) => fits[0].estimates.rate, 1 / 2.2],
  ['Angles', ({ fits }) => fits[0].estimates.a, 1],
  ['Two populations', ({ fits }) => fits[0].estimates.weight1, 0.35],
  ['Decay with a prior', ({ fits }) => fits[0].estimates.tau, 40],
  ['Two benchmark runs', ({ comparisons }) => comparisons[0].ratio, 0.85],
  ['Two benchmark runs', ({ comparisons }) => comparisons[1].ratio, 1],
  ['Two benchmark runs', ({ comparisons }) => comparisons[2].ratio, 1.1],
])('the sample %s holds its truth, with no warning', async (label, pick, truth) => {
  const result = await resultOf(label);
  expect(result.reason).toBeUndefined();
  expect([result, ...result.fits].flatMap(({ notes }) => notes.filter(({ warning }) => warning))).toEqual([]);
  expect(pick(result).interval).toSatisfy(({ low, high }) => low < truth && truth < high);
});

test('every step of the walkthrough has its page and its sample', () => {
  for (const { description, media } of contributes.walkthroughs[0].steps) {
    expect(readFileSync(media.markdown, 'utf8')).toMatch(/^## /);
    const file = /openSample\?%5B%22(.*)%22/.exec(description)?.[1] ?? SAMPLES[0].file;
    expect(SAMPLES.map((sample) => sample.file)).toContain(file);
  }
});

test("package.json has the tools' schemas as scripts/tools-manifest.ts writes them", () => {
  expect(contributes.languageModelTools).toEqual(JSON.parse(JSON.stringify(TOOLS)));
});
