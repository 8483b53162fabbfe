import { parseArgs } from 'node:util';
import type { Invocation } from '../report/command';
import { flagsOf } from '../report/flags';
import { FORMATS, type FormatName } from '../report/formats';
import type { Declaration } from '../protocol/declaration';

/** The command line is at fault, not the data. */
export class UsageError extends Error {}

export interface Arguments extends Invocation {
  output: FormatName;
  help: boolean;
}

/** Reads the words that follow the model's id. */
export function parseArguments(model: Declaration, args: string[]): Arguments {
  const flags = flagsOf(model);
  const types = flags.map(({ flag, takes }) => [flag, { type: takes ? 'string' : 'boolean' }] as const);
  const options = {
    ...Object.fromEntries(types),
    output: { type: 'string' },
    help: { type: 'boolean', short: 'h' },
  } as const;
  // Strict parsing would refuse a negative number as a value.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });

  const parsed: Arguments = { output: 'text', help: false, file: positionals[0] === '-' ? undefined : positionals[0] };
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { rawName, value: text } = token;
    const flag = flags.find(({ flag }) => flag === token.name);
    if (token.name === 'help') parsed.help = true;
    else if (token.name === 'output') parsed.output = outputFormat(text);
    else if (!flag) throw new UsageError(`${model.id} has no flag ${rawName}.`);
    else {
      const value = Boolean(flag.takes) === (text !== undefined) ? flag.parse(text ?? '') : undefined;
      if (value === undefined)
        throw new UsageError(`${rawName} takes ${flag.takes ?? 'no value'}${text ? `, not "${text}"` : ''}.`);
      const part = (parsed[flag.part] ??= {}) as Record<string, unknown>;
      if (!flag.many && flag.name in part) throw new UsageError(`${rawName} is given twice.`);
      part[flag.name] = flag.many ? [...((part[flag.name] as unknown[] | undefined) ?? []), value] : value;
    }
  }
  // This comes after the flags, since the value of an unknown flag looks like a file.
  if (positionals.length > 1)
    throw new UsageError(`Give one file, not ${positionals.length}: ${positionals.join(', ')}.`);
  if (parsed.summary && parsed.file !== undefined) throw new UsageError('Give a file or a summary, not both.');
  return parsed;
}

function outputFormat(name: string = ''): FormatName {
  if (Object.hasOwn(FORMATS, name)) return name as FormatName;
  throw new UsageError(`--output takes one of ${Object.keys(FORMATS).join(', ')}.`);
}
