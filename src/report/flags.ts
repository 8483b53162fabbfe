import { BY, LEVEL, type Declaration, type Option, type Role } from '../result/declaration';
import type { Format, Span } from '../result/request';
import { SEPARATOR_NAMES } from './labels';
import { parseNumber, parseOption, printOption } from './option-text';

/** A command-line flag, and the part of a request that it stands for. */
export interface Flag {
  flag: string;
  part: 'columns' | 'options' | 'format' | 'summary';
  name: string;
  help: string;
  /** The placeholder for its value; a flag without one is a switch. */
  takes?: string;
  /** It may be given several times, for a list. */
  many?: boolean;
  /** Undefined when the text is not a value. */
  parse: (text: string) => unknown;
  print: (value: never) => string;
}

/** Every flag of a model. The CLI parses with them, and the panel's "Copy command" prints with them. */
export function flagsOf(model: Declaration): Flag[] {
  const options = [...model.options, LEVEL].map(optionFlag);
  const columns = [...model.roles, BY].map((role) => columnFlag(role, options));
  const summary = (model.takesSummary ?? []).map((name): Flag => {
    const help = `The sample's ${name}, as part of a summary in place of data.`;
    return { flag: `sample-${name}`, part: 'summary', name, help, takes: 'NUMBER', parse: parseNumber, print: String };
  });
  return [...columns, ...options, ...summary, ...FORMAT_FLAGS];
}

function columnFlag({ name, label, many, absent }: Role, options: Flag[]): Flag {
  const flag = options.some((option) => option.flag === name) ? `${name}-column` : name;
  const more = many ? ' Repeat it for each.' : absent === 'row-number' ? ' Without it, the row number serves.' : '';
  const help = `${label}: a name, or a position from 1.${more}`;
  return { flag, part: 'columns', name, help, takes: 'COLUMN', many, parse: String, print: String };
}

function optionFlag(option: Option): Flag {
  const details = [
    option.kind === 'choice' && `One of ${option.choices.map(({ value }) => value).join(', ')}.`,
    'example' in option && `For example '${option.example}'.`,
    option.kind === 'number' && option.default !== undefined && `Default ${option.default}.`,
    option.required && 'Required.',
  ];
  const isText = option.kind === 'choice' || option.kind === 'formula';
  return {
    flag: kebab(option.name),
    part: 'options',
    name: option.name,
    help: [option.help, ...details].filter(Boolean).join(' '),
    takes: option.kind === 'range' ? 'LOW..HIGH' : option.kind.toUpperCase(),
    parse(text) {
      const value = parseOption(option, text);
      return typeof value === 'string' && !isText ? undefined : value;
    },
    print: printOption,
  };
}

const FORMAT_FLAGS: Flag[] = [
  formatFlag('separator', `One character, or ${Object.values(SEPARATOR_NAMES).join(', ')}.`, {
    takes: 'SEPARATOR',
    parse: (text) =>
      Object.keys(SEPARATOR_NAMES).find((sign) => SEPARATOR_NAMES[sign] === text) ?? text.replace('\\t', '\t'),
    print: (sign: string) => SEPARATOR_NAMES[sign] ?? sign,
  }),
  formatFlag('decimal', 'The decimal mark, . or ,', { takes: 'MARK', parse: String }),
  formatFlag('header', 'The first row holds names.'),
  { ...formatFlag('header', 'The first row is data.', { parse: () => false }), flag: 'no-header' },
  formatFlag('lines', 'Read only these lines.', {
    takes: 'FIRST-LAST',
    parse: (text) => /^(\d+)(?:[-:,]|\.\.)(\d+)$/.exec(text)?.slice(1).map(Number),
    print: (lines: number[]) => lines.join('-'),
  }),
  formatFlag('selection', 'Read only this stretch of the text. Repeat it for each.', {
    takes: 'LINE:COL-LINE:COL',
    many: true,
    parse: (text) => /^(\d+):(\d+)-(\d+):(\d+)$/.exec(text)?.slice(1).map(Number),
    print: ([line, character, endLine, endCharacter]: Span) => `${line}:${character}-${endLine}:${endCharacter}`,
  }),
  formatFlag('skipUnreadable', 'Go on without cells and rows that cannot be read.'),
  formatFlag('keepSummaryRows', 'Take rows labelled Total, Mean and the like as data.'),
  formatFlag('encoding', "The file's encoding, such as utf-16le or windows-1252. Default utf-8.", {
    takes: 'NAME',
    parse: String,
  }),
];

function formatFlag(name: keyof Format, help: string, rest: Partial<Flag> = {}): Flag {
  return { flag: kebab(name), part: 'format', name, help, parse: () => true, print: String, ...rest };
}

function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
