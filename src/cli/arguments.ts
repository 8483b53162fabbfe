import { parseArgs } from 'node:util';
import type { Invocation } from '../report/command';
import { flagsOf, type Flag } from '../report/flags';
import { FORMATS, type FormatName } from '../report/formats';
import { parseNumber } from '../report/option-text';
import type { Declaration } from '../protocol/declaration';

/** The command line is at fault, not the data. */
export class UsageError extends Error {}

/** What is done with a result, as opposed to how it is made. */
export interface Delivery {
  output?: FormatName;
  figures?: string;
  percentiles?: boolean;
  /** As a share. */
  failAbove?: number;
  help?: boolean;
}

export interface Arguments extends Invocation {
  delivery: Delivery;
}

export type CliFlag = Omit<Flag, 'part' | 'print'> & { part: Flag['part'] | 'delivery' };

/** The flags of a model, or with none those that every command takes. */
export function cliFlagsOf(model?: Declaration): CliFlag[] {
  const own = (
    flag: string,
    name: keyof Delivery,
    help: string,
    takes?: string,
    parse: Flag['parse'] = () => true,
  ): CliFlag => ({ flag, part: 'delivery', name, help, takes, parse });
  const share = (text: string): number | undefined => {
    const number = parseNumber(text.replace(/%$/, ''));
    return number !== undefined && number >= 0 && (text.endsWith('%') || number === 0) ? number / 100 : undefined;
  };
  return [
    ...(model ? flagsOf(model) : []),
    ...(model?.companion
      ? [
          own(
            'percentiles',
            'percentiles',
            'Gives the percentiles even above a million rows, where they take a second pass.',
          ),
        ]
      : []),
    ...(model?.comparesRuns
      ? [
          own(
            'fail-above',
            'failAbove',
            'Exits with status 3 if anything is clearly slower, and by more than this.',
            'PERCENT%',
            share,
          ),
        ]
      : []),
    own('output', 'output', `One of ${Object.keys(FORMATS).join(', ')}. Default text.`, 'FORMAT', outputFormat),
    own('figures', 'figures', 'Writes the plots as SVG files into this folder.', 'DIR', (text) => text || undefined),
    own('help', 'help', 'Lists these flags.'),
  ];
}

/** Reads the words that follow the command. */
export function parseArguments(model: Declaration | undefined, words: string[]): Arguments {
  const flags = cliFlagsOf(model);
  const types = flags.map(
    ({ flag, takes }) =>
      [flag, { type: takes ? 'string' : 'boolean', ...(flag === 'help' && { short: 'h' }) }] as const,
  );
  // A switch may be followed by true or false, as its option is in a request.
  const isSwitch = (word: string = ''): boolean => flags.some(({ flag, takes }) => !takes && word === `--${flag}`);
  const isTruth = (word: string = ''): boolean => /^(?:true|false)$/.test(word);
  const args = words.flatMap((word, i) =>
    isSwitch(word) && isTruth(words[i + 1])
      ? `${word}=${words[i + 1]}`
      : isTruth(word) && isSwitch(words[i - 1])
        ? []
        : word,
  );
  // Strict parsing would refuse a negative number as a value.
  const { tokens, positionals } = parseArgs({ args, options: Object.fromEntries(types), strict: false, tokens: true });

  const parsed: Arguments = { delivery: {}, files: positionals.filter((file) => file !== '-') };
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { rawName, value: text } = token;
    const flag = flags.find((each) => each.flag === token.name);
    if (!flag) throw new UsageError(`${model?.id ?? 'run'} has no flag ${rawName}.`);
    const value = flag.takes
      ? text !== undefined && [flag.parse(text)]
      : (text === undefined || isTruth(text)) && [flag.parse('') === (text !== 'false')];
    if (!value || value[0] === undefined)
      throw new UsageError(`${rawName} takes ${flag.takes ?? 'no value'}${text ? `, not "${text}"` : ''}.`);
    const part = (parsed[flag.part] ??= {}) as Record<string, unknown>;
    const [known, next] = [part[flag.name], flag.many ? value : value[0]];
    if (known === undefined) part[flag.name] = next;
    else if (flag.many || flag.adds)
      part[flag.name] = Array.isArray(known) ? known.concat(next) : { ...(known as object), ...(next as object) };
    else throw new UsageError(`${rawName} is given twice.`);
  }
  if (parsed.summary && positionals.length > 0) throw new UsageError('Give a file or a summary, not both.');
  if (model?.roles.length === 0 && positionals.length > 0)
    throw new UsageError(`${model.id} takes no file. Give the values with --given.`);
  if (positionals.length > 1 && positionals.includes('-'))
    throw new UsageError('Give files or standard input, not both.');
  return parsed;
}

function outputFormat(name: string): FormatName {
  if (Object.hasOwn(FORMATS, name)) return name as FormatName;
  throw new UsageError(`--output takes one of ${Object.keys(FORMATS).join(', ')}.`);
}
