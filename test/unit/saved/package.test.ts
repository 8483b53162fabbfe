import { execSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { csvParse } from 'd3-dsv';
import { buildSync } from 'esbuild';
import ts from 'typescript';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

// Uses the files that npm would publish, from a project outside the checkout.

const project = mkdtempSync(path.join(tmpdir(), 'stima-consumer-'));
const inProject = (...names) => path.join(project, ...names);
const node = (...args) => spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
const stima = (...args) => node('node_modules/stima/dist/cli.js', 'run', ...args);
const LAB = 'lab/lab.stima.json';

beforeAll(() => {
  const copy = inProject('checkout');
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const name of ['dist', '.npmignore']) cpSync(name, path.join(copy, name), { recursive: true });
  // Packing would run the script `prepare`, and build again under the other tests.
  writeFileSync(path.join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const [{ files }] = JSON.parse(execSync('npm pack --dry-run --json', { cwd: copy, encoding: 'utf8' }));
  for (const file of files) cpSync(path.join(copy, file.path), inProject('node_modules/stima', file.path));
  cpSync('test/fixtures/saved-v1', inProject('lab'), { recursive: true });
  cpSync('test/fixtures/survey.xlsx', inProject('survey.xlsx'));
}, 60_000);
afterAll(() => rmSync(project, { recursive: true }));

describe('stima run', () => {
  test('gives JSON by name', () => {
    const { status, stdout } = stima(LAB, '--output', 'json');
    expect([status, JSON.parse(stdout).middle.fits[0].estimates.l.se]).toEqual([0, expect.closeTo(0.5, 5)]);
  });

  test.each(['text', 'markdown', 'latex', 'csv', 'spreadsheet'])('says in %s where inputs came from', (output) => {
    expect(stima(LAB, '--output', output).stdout).toMatch(/b is m from the saved analysis \W+period/);
  });

  test('gives one sheet, and the plots', () => {
    const rows = csvParse(stima(LAB, '--output', 'csv', '--figures', 'plots').stdout);
    expect(rows.find(({ analysis, quantity }) => analysis === 'typed' && quantity === 'mean').value).toBe('3');
    expect(readdirSync(inProject('plots'))).toEqual(expect.arrayContaining(['stretch-fit.svg', 'g-shares.svg']));
  });

  test('gives the draws of the posteriors, and says when there are none', () => {
    const fit = {
      model: 'curve',
      data: { file: 'lab/spring.csv' },
      columns: { x: 'm', y: 'l' },
      prepare: { errors: { l: 1 } },
    };
    const analyses = { plain: fit, '=prior': { ...fit, options: { priors: {} } } };
    writeFileSync(inProject('draws.stima.json'), JSON.stringify({ version: 1, analyses }));
    expect(stima('draws.stima.json', '--output', 'draws').stdout).toMatch(/^analysis,m,q\n'=prior,\d/);
    expect(stima(LAB, '--output', 'draws')).toMatchObject({ status: 1, stderr: expect.stringContaining('priors') });
  });

  test('names a fault by its place, runs the rest, and exits with 1', () => {
    writeFileSync(
      inProject('lab/gone.stima.json'),
      readFileSync(inProject(LAB), 'utf8').replace('old.csv', 'gone.csv'),
    );
    const { status, stdout, stderr } = stima('lab/gone.stima.json');
    expect([status, stdout]).toEqual([1, expect.stringContaining('g · Propagate errors')]);
    expect(stderr).toMatch(/^lab\/gone.stima.json:10:\d+: runs: .*gone.*\n.*:11:\d+: gain: /);
    expect([stima('none.stima.json').status, stima().status]).toEqual([1, 2]);
  });
});

test('the types are there', () => {
  const source = `import { estimate, run, type Result } from 'stima';
    export const mean = (result: Result): number => (result.status === 'fitted' ? result.fits[0].estimates.mean.value : NaN);
    void run('lab.stima.json').then(({ results, faults }) => mean(results.a) + faults[0].line);
    void estimate({ model: 'gaussian', format: { header: 'yes' } });`;
  writeFileSync(inProject('use.ts'), source);
  const options = { strict: true, noEmit: true, module: ts.ModuleKind.Node16, types: [] };
  const errors = ts.getPreEmitDiagnostics(ts.createProgram([inProject('use.ts')], options));
  expect(errors.map(({ start }) => source.slice(start, start + 6))).toEqual(['header']);
});

test('bundled, it still has its workers and what it loads on demand', () => {
  writeFileSync(
    inProject('main.js'),
    `const { estimate, run } = require('stima');
    const mean = async (data, format) => (await estimate({ model: 'gaussian', data, format, columns: { x: 'mass' } })).fits[0].estimates.mean.value;
    Promise.all([
      run('${LAB}').then(({ results }) => Math.round(results.middle.fits[0].estimates.l.value)),
      mean({ file: 'survey.xlsx' }, { sheet: 'Masses' }),
      mean({ bytes: Buffer.from('mass\\n1\\n2\\n', 'utf16le'), identity: 'wide' }, { encoding: 'utf16le' }),
      mean({ text: 'id,mass\\n' + 'a,1.5\\nb,2.5\\n'.repeat(1500000) }),
    ]).then((values) => console.log(values.join()));`,
  );
  mkdirSync(inProject('out'));
  buildSync({ entryPoints: [inProject('main.js')], outfile: inProject('out/app.js'), bundle: true, platform: 'node' });
  for (const script of ['main.js', 'out/app.js'])
    expect(node(script)).toMatchObject({ stderr: '', stdout: '200,6.25,1.5,2\n' });
  expect(readFileSync(inProject('out/app.js'), 'utf8')).not.toMatch(/require\(["']\.\//);
});
