import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { applicationBeside, browserCommand } from '../../../scripts/editor/programs';
import { parseArguments } from '../../../src/cli/arguments';
import { versionOf } from '../../../src/data/text/file';
import { caveatFor, quotingOf } from '../../../src/editor/panel/shell';
import { DECLARATIONS } from '../../../src/engine/engine';
import { commandFor } from '../../../src/report/command';
import { hasShell, runInShell } from '../../shell';

const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'stima-')));
afterAll(() => rmSync(root, { recursive: true }));

function made(file, contents = '') {
  mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  writeFileSync(path.join(root, file), contents);
  return path.join(root, file);
}

test.each([
  ['linux/bin/code', 'linux/code'],
  ['Microsoft VS Code/bin/code.CMD', 'Microsoft VS Code/Code.exe'],
  ['old.app/Contents/Resources/app/bin/code', 'old.app/Contents/MacOS/Electron'],
  ['new.app/Contents/Resources/app/bin/code', 'new.app/Contents/MacOS/Code'],
])('the application is found from %s', (cli, application) => {
  const expected = made(application);
  expect(applicationBeside(made(cli))).toBe(expected);
});

test("a remote window's script has no application", () => {
  expect(applicationBeside(made('server/bin/remote-cli/code'))).toBeUndefined();
});

test('each system opens an address with its own program', () => {
  expect(['linux', 'darwin', 'win32'].map((system) => browserCommand('address', system)[0])).toEqual([
    'xdg-open',
    'open',
    'rundll32',
  ]);
});

test('a file is the same where stat and fstat disagree on its device, and not where it was written to', () => {
  const stats = { dev: 0n, ino: 7n, size: 12n, mtimeNs: 100n, ctimeNs: 100n };
  expect(versionOf({ ...stats, dev: 3_405_691_582n })).toBe(versionOf(stats));
  for (const part of ['ino', 'size', 'mtimeNs', 'ctimeNs'])
    expect(versionOf({ ...stats, [part]: 101n })).not.toBe(versionOf(stats));
});

test.each([
  ['/bin/zsh', 'posix', undefined],
  ['/home/powershell-fan/bin/bash', 'posix', undefined],
  ['C:\\Program Files\\Git\\bin\\bash.exe', 'posix', undefined],
  ['C:\\Program Files\\PowerShell\\7\\pwsh.exe', 'powershell', undefined],
  ['C:\\WINDOWS\\System32\\WindowsPowerShell\\v1.0\\powershell.exe', 'powershell', 'drops the double quotes'],
  ['C:\\WINDOWS\\System32\\CMD.EXE', 'powershell', 'does not take its single quotes'],
])('a command for %s is quoted for %s', (shell, quoting, caveat) => {
  expect(quotingOf(shell)).toBe(quoting);
  expect(caveatFor(`stima gaussian --x 'a "b"'`, shell)).toEqual(caveat && expect.stringContaining(caveat));
  expect(caveatFor('stima gaussian --x a', shell)).toBeUndefined();
});

test.for(['posix', 'powershell'])('a copied command keeps its words through a real %s shell', (shell, { skip }) => {
  skip(!hasShell(shell), `there is no ${shell} shell here`);
  const model = DECLARATIONS.find(({ id }) => id === 'curve');
  const echo = made('echo.cjs', 'console.log(encodeURIComponent(JSON.stringify(process.argv.slice(3))))');
  const text = fc
    .string({ unit: fc.constantFrom(...'ab -$`\'’"\\;&|<>*!#~()@%,é'), minLength: 1 })
    .filter((word) => word.trim() !== '');
  const invocations = fc.sample(
    fc.record({
      files: text.map((name) => [`data/${name}`]),
      columns: fc.record({ y: text, by: text }),
      options: fc.record({ formula: text, start: fc.constant({ tau: 1e-7 }), range: fc.constant([-1.5, null]) }),
      format: fc.record({ separator: fc.constantFrom(';', '\t', ' '), selection: fc.constant([[1, 2, 3, 4]]) }),
    }),
    20,
  );
  const script = invocations.map((invocation) => commandFor(model, invocation, shell)).join('; ');
  const lines = runInShell(script, echo, { shell }).trim().split(/\r?\n/);
  expect(lines.map((line) => parseArguments(model, JSON.parse(decodeURIComponent(line))))).toMatchObject(invocations);
});
