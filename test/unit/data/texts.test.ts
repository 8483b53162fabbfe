import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { valuesIn } from './reading';

const FOLDER = path.join(__dirname, 'texts');

// Each text follows a line `=== what it is => column: its values`.
describe.each(readdirSync(FOLDER))('%s', (file) => {
  const sections = readFileSync(path.join(FOLDER, file), 'utf8').matchAll(
    /^=== (.+) => (.+): (.+)\r?\n((?:(?!===).*\r?\n)*)/gm,
  );
  for (const [, title, column, values, text] of sections) {
    test(title, async () => expect(await valuesIn(text, { x: column })).toEqual(values.split(' ').map(Number)));
  }
});
