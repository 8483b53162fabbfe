import { execSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, range } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import { dataFile, touched } from '../data';
import { packageProbe, Stopwatch } from '../editor/stopwatch';
import { milliseconds, printTable } from '../print';

const [FRESH_EDITORS, ROUNDS] = [3, 7];
const times = new Map<string, number[]>();

/** What users feel, in a real editor with the packaged extension. */
export async function run(): Promise<void> {
  execSync('npx tsx scripts/package.ts');
  await packageProbe();
  for (let round = 0; round < FRESH_EDITORS; round++) {
    await Stopwatch.use(firstPanel);
    await Stopwatch.use(hovers);
    await Stopwatch.use(withoutStima);
  }
  await Stopwatch.use(async (watch) => {
    for (const timing of [smallData, largeData, sliders, priorSlider]) await timing(watch);
  });
  const rows = [...times].map(([name, all]) => [
    name,
    milliseconds(median(all) ?? NaN),
    milliseconds(Math.max(...all)),
  ]);
  printTable(
    'In the editor',
    ['', 'Median', 'Worst'],
    rows.sort(([a], [b]) => a.localeCompare(b)),
  );
}

async function firstPanel(watch: Stopwatch): Promise<void> {
  await watch.open(values(1000, 0));
  await command(watch, 'Command to painted panel, 1,000 values, first time', 'stima.gaussian');
  await watch.editor.run('Developer: Show Running Extensions');
  const entry = await watch.editor.page
    .locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'Stima' })
    .first()
    .innerText();
  note("Activation, Stima's own code", await watch.ask('activation'));
  note('Activation as VS Code reports it', Number(/Activation: (\d+)/.exec(entry)?.[1]));
}

/** What VS Code itself takes for a first panel and for a hover request. */
async function withoutStima(watch: Stopwatch): Promise<void> {
  const file = path.resolve('LICENSE');
  await watch.open(file);
  note('VS Code alone: a blank webview, first time', await watch.untilPainted(await watch.ask('openBlank')));
  for (const line of range(ROUNDS)) {
    await sleep(200);
    note('VS Code alone: a hover request with no answer', await watch.ask('hover', file, line, false));
  }
}

async function hovers(watch: Stopwatch): Promise<void> {
  const file = table(430_000);
  await watch.open(file, 3000);
  note('Hover in a 10 MB CSV, first time', await watch.ask('hover', file, 5));
  note('Longest stall of the host, first hover', await watch.ask('stall'));
  for (const line of range(ROUNDS)) {
    await sleep(200);
    note('Hover in a 10 MB CSV, later', await watch.ask('hover', file, 10 + line));
  }
}

/** Each round has other data, so that nothing is cached. The first only opens the panel and starts a worker. */
async function smallData(watch: Stopwatch): Promise<void> {
  const commands = { 'stima.gaussian': 'Command to painted panel', 'stima.distribution': 'Ranking all families' };
  for (const [id, name] of Object.entries(commands)) {
    for (const round of range(ROUNDS + 1)) {
      await watch.open(values(1000, round));
      await command(watch, `${name}, 1,000 values, panel open`, id, undefined, round > 0 || id !== 'stima.gaussian');
    }
  }
  for (const [round, preset] of [
    'Exponential decay on a background',
    'Gaussian peak on a background',
    'Damped sine',
    'Logistic',
  ].entries()) {
    note('Curve preset, 1,000 points, panel open', await fitPreset(watch, curve(round, 1000), preset));
  }
}

async function fitPreset(watch: Stopwatch, file: string, preset: string): Promise<number> {
  await watch.open(file);
  await watch.ask('start', 'stima.curve');
  await watch.editor.page.getByText(preset).first().waitFor();
  await watch.editor.quickInput.fill(preset);
  await sleep(500);
  const start = Date.now();
  await watch.editor.page.keyboard.press('Enter');
  return watch.untilPainted(start);
}

/** Every move samples the posterior anew. */
async function priorSlider(watch: Stopwatch): Promise<void> {
  await fitPreset(watch, curve(1, 200), 'Gaussian peak on a background');
  await watch.editor.panel.getByLabel('Settings of mu', { exact: true }).click();
  await watch.set('Prior', 'normal');
  await sleep(1500);
  for (const round of range(ROUNDS))
    note(
      'Slider of a prior to repainted plots, a peak through 200 points',
      await watch.untilPainted(await watch.set('Prior mean of mu slider', String(100 + round))),
    );
}

async function largeData(watch: Stopwatch): Promise<void> {
  for (const round of range(3)) {
    await command(watch, 'Ranking all families, 10⁶ values', 'stima.distribution', touched(values(1e6, round)));
    await command(watch, 'Command to painted panel, 170 MB file', 'stima.gaussian', touched(values(2e7, 0)));

    await watch.ask('start', 'stima.distribution', touched(values(1e6, round)));
    note('Cancel to the notice', await watch.cancel());
  }
}

async function sliders(watch: Stopwatch): Promise<void> {
  for (const [size, count] of Object.entries({ '1,000': 1000, '2 × 10⁷': 2e7 })) {
    for (const model of ['bayes-mean', 'bayes-gaussian']) {
      await watch.untilPainted(await watch.ask('start', 'stima.gaussian', values(count, 0)));
      await watch.set('Model', model);
      await sleep(700);
      await watch.set('Prior mean slider', '90');
      const offer = watch.editor.panel.getByText("Start from the sample's values");
      await sleep(700);
      if (await offer.isVisible()) await offer.click();
      await sleep(700);
      for (const round of range(ROUNDS)) {
        note(
          `Slider to repainted plots, ${model}, ${size} values`,
          await watch.untilPainted(await watch.set('Prior mean slider', String(100 + round))),
        );
      }
    }
  }
}

async function command(
  watch: Stopwatch,
  name: string,
  id: string,
  file?: string,
  counts: boolean = true,
): Promise<void> {
  await watch.ask('stall');
  const ms = await watch.untilPainted(await watch.ask('start', id, file));
  if (counts) note(name, ms);
  note(
    `Longest stall of the host, ${name.includes('first') || !counts ? 'first' : 'later'} command`,
    await watch.ask('stall'),
  );
}

function note(name: string, ms: number): void {
  times.set(name, [...(times.get(name) ?? []), ms]);
}

function values(count: number, seed: number): string {
  return generated(`values-${count}-${seed}`, 'v', count, seed, (_, noise) => Math.exp(3 + noise() / 3).toFixed(5));
}

function table(count: number): string {
  return generated(`table-${count}`, 'a,b,c,d,kind', count, 0, (i, noise) =>
    [...range(4).map(() => (5 + noise()).toFixed(2)), `k${i % 7}`].join(),
  );
}

function curve(kind: number, count: number): string {
  const shape = [
    (x: number): number => 8 * Math.exp(-x / 2) + 1,
    (x: number): number => 5 * Math.exp(-((x - 4) ** 2)) + 1,
    (x: number): number => 5 * Math.exp(-x / 4) * Math.sin(7 * x + 1),
    (x: number): number => 6 / (1 + Math.exp(5 - x)),
  ][kind];
  return generated(
    `curve-${kind}-${count}`,
    'x,y',
    count,
    kind,
    (i, noise) => `${(10 * i) / count},${(shape((10 * i) / count) + noise() / 5).toFixed(4)}`,
  );
}

function generated(
  name: string,
  header: string,
  count: number,
  seed: number,
  row: (i: number, noise: () => number) => string,
): string {
  const noise = randomNormal.source(randomLcg(seed + 1))();
  return dataFile(`editor-${name}.csv`, function* () {
    yield `${header}\n`;
    for (let first = 0; first < count; first += 1e5)
      yield range(first, Math.min(first + 1e5, count))
        .map((i) => `${row(i, noise)}\n`)
        .join('');
  });
}
