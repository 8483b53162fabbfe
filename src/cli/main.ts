#!/usr/bin/env node
import { version } from '../../package.json';
import { DECLARATIONS, Engine } from '../engine/engine';
import { flagsFor } from '../report/command';
import { FORMATS } from '../report/formats';
import { oneLine } from '../report/text';
import type { Declaration } from '../protocol/declaration';
import { isRefusal, type Note } from '../protocol/result';
import { parseArguments, UsageError } from './arguments';
import { generalHelp, modelHelp } from './help';
import { dataOf } from './input';

const EXIT = { fitted: 0, refused: 1, usage: 2 };

main(process.argv.slice(2)).then(
  (status) => (process.exitCode = status),
  (error: unknown) => {
    if (!(error instanceof UsageError)) throw error;
    console.error(`stima: ${error.message} See "stima --help".`);
    process.exitCode = EXIT.usage;
  },
);

async function main([id, ...args]: string[]): Promise<number> {
  if (['--help', '-h', 'help'].includes(id)) return print(generalHelp(DECLARATIONS));
  if (id === '--version') return print(version);
  const model = DECLARATIONS.find((declaration) => declaration.id === id);
  if (!model) throw new UsageError(id === undefined ? 'Name a model.' : `There is no model "${id}".`);
  const parsed = parseArguments(model, args);
  if (parsed.help) return print(modelHelp(model));

  const { columns, format, options, output, file } = parsed;
  const data = await dataOf(parsed);
  const engine = new Engine({ mayStall: true });
  const result = isRefusal(data) ? data : await engine.estimate({ model: id, data, columns, format, options });
  if (!isRefusal(result)) return print(FORMATS[output].write({ model, result, source: file }));
  if (output === 'json') print(`${JSON.stringify(result, null, 2)}\n`);
  console.error(explained(model, result.reason));
  return EXIT.refused;
}

/** The reason for a refusal, with its ways on as flags. */
function explained(model: Declaration, { message, fixes = [] }: Note): string {
  const ways = fixes.map(({ label, ...change }) => `  ${label}: ${flagsFor(model, change)}`);
  return [`stima: ${message}`, ...ways].map(oneLine).join('\n');
}

function print(text: string): number {
  // Unlike a write to the stream, the console does not throw when a pipe closes early.
  console.log('%s', text.replace(/\n$/, ''));
  return EXIT.fitted;
}
