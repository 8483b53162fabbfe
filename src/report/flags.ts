import { LEVEL, rolesOf, type Declaration, type Option, type Role } from '../protocol/declaration';
import type { Format, Prepare, Span } from '../protocol/request';
import { SEPARATOR_NAMES } from './labels';
import { NONE, parseCodes, parseNumber, parseOption, printOption } from './option-text';

/** A command-line flag, and the part of a request that it stands for. */
export interface Flag {
  flag: string;
  part: 'columns' | 'options' | 'format' | 'prepare' | 'summary';
  name: string;
  help: string;
  /** The placeholder for its value; a flag without one is a switch. */
  takes?: string;
  /** It may be given several times, for a list. */
  many?: boolean;
  /** Its value is a list or has names, and a repeat of the flag adds to it. */
  adds?: boolean;
  /** Undefined when the text is not a value. */
  parse: (text: string) => unknown;
  print: (value: never) => string;
}

/** Every flag of a model. The CLI parses with them, and the panel's "Copy command" prints with them. */
export function flagsOf(model: Declaration): Flag[] {
  const options = [...model.options, LEVEL].flatMap(optionFlags);
  const columns = rolesOf(model).map((role) => columnFlag(role, options));
  const summary = (model.takesSummary ?? []).map((name): Flag => {
    const help = `The sample's ${name}, as part of a summary in place of data.`;
    return { flag: `sample-${name}`, part: 'summary', name, help, takes: 'NUMBER', parse: parseNumber, print: String };
  });
  return model.roles.length === 0 ? options : [...columns, ...options, ...summary, ...PREPARE_FLAGS, ...FORMAT_FLAGS];
}

function columnFlag({ name, label, holds, many, absent }: Role, options: Flag[]): Flag {
  const flag = options.some((option) => option.flag === name) ? `${name}-column` : name;
  const more = many
    ? ' Repeat it for each.'
    : absent === 'row-number'
      ? ' "row" is the row number.'
      : absent
        ? ' Or "none".'
        : '';
  const help = `${holds ?? label}: a name, a position from 1 or a formula.${more}`;
  return {
    flag,
    part: 'columns',
    name,
    help,
    takes: 'COLUMN',
    many,
    parse: (text) => (absent && text === NONE ? null : text),
    print: (column: string | null) => column ?? NONE,
  };
}

function optionFlags(option: Option): Flag[] {
  const { name, help } = option;
  if (option.kind === 'flag')
    return switches(name as keyof Format, help, `no-${kebab(name)}`, `Sets --${kebab(name)} to false.`).map((flag) => ({
      ...flag,
      part: 'options',
    }));
  const details = [
    option.kind === 'choice' && `One of ${option.choices.map(({ value }) => value).join(', ')}.`,
    'example' in option && `For example '${option.example}'.`,
    option.kind === 'number' && option.default !== undefined && `Default ${option.default}.`,
    option.required && 'Required.',
  ];
  const isText = option.kind === 'choice' || option.kind === 'formula';
  return [
    {
      flag: kebab(name),
      part: 'options',
      name,
      adds: 'example' in option,
      help: [help, ...details].filter(Boolean).join(' '),
      takes: option.kind === 'range' ? 'LOW..HIGH' : option.kind.toUpperCase(),
      parse(text) {
        const value = parseOption(option, text);
        return typeof value === 'string' && !isText ? undefined : value;
      },
      print: (value) => printOption(value, option),
    },
  ];
}

const PREPARE_FLAGS: Flag[] = [
  prepareFlag('stack', 'names', 'Columns side by side that become "name" and "value", as in "r1; r2".'),
  prepareFlag('define', 'formulas', "New columns, as in 'V = pi*d^3/6'."),
  prepareFlag(
    'errors',
    'formulas',
    `The errors of columns, as in 'l = 0.001; V = 2%; T = sT'. "none" switches one off.`,
  ),
  prepareFlag('where', 'formula', `Keeps the rows that meet a condition, as in 'P > 300 and Species == "setosa"'.`),
];

function prepareFlag(name: keyof Prepare, kind: 'names' | 'formulas' | 'formula', help: string): Flag {
  const parse = (text: string): unknown => {
    const value = parseOption({ kind }, text);
    if (kind !== 'formulas') return value ?? (kind === 'formula' ? '' : undefined);
    return typeof value === 'object'
      ? Object.fromEntries(
          Object.entries({ ...value }).map(([key, entry]) => [key, entry === NONE && name === 'errors' ? null : entry]),
        )
      : undefined;
  };
  return {
    flag: name,
    part: 'prepare',
    name,
    help,
    takes: kind.toUpperCase(),
    adds: kind !== 'formula',
    parse,
    print: (value) => printOption(value, { kind }),
  };
}

const FORMAT_FLAGS: Flag[] = [
  formatFlag('separator', `One character, or ${Object.values(SEPARATOR_NAMES).join(', ')}.`, {
    takes: 'SEPARATOR',
    parse: (text) =>
      Object.keys(SEPARATOR_NAMES).find((sign) => SEPARATOR_NAMES[sign] === text) ?? text.replace('\\t', '\t'),
    print: (sign: string) => SEPARATOR_NAMES[sign] ?? sign,
  }),
  formatFlag('decimal', 'The decimal mark: . or , or both.', { takes: 'MARK', parse: String }),
  ...switches('header', 'The first row holds names.', 'no-header', 'The first row is data.'),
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
  formatFlag('section', 'Which of several tables to read, from 1.', { takes: 'NUMBER', parse: parseNumber }),
  formatFlag('sheet', "A workbook's sheet, by name or from 1.", { takes: 'SHEET', parse: String }),
  formatFlag('missing', 'Words and numbers that mean "missing", as in "-999; ND". Empty says that no number does.', {
    takes: 'CODES',
    parse: parseCodes,
    print: (codes: string[]) => codes.join('; '),
  }),
  ...switches('dayFirst', 'Dates such as 01/02/2024 have the day first.', 'month-first', 'They have the month first.'),
  formatFlag('clock', 'What 1:30 is: h:mm or m:ss.', { takes: 'FORM', parse: String }),
  ...switches(
    'comments',
    'Lines that start with # are comments even if they fit the table.',
    'no-comments',
    'Those that fit are data.',
  ),
  formatFlag('ignoreUnits', "Take a number as it stands where its unit is not the column's."),
  formatFlag('skipUnreadable', 'Go on without cells and rows that cannot be read.'),
  ...switches(
    'keepSummaryRows',
    'Take rows that may be totals or means as data.',
    'drop-summary-rows',
    'Leave them out.',
  ),
  formatFlag('encoding', "The file's encoding, such as utf-16le or windows-1252. Default utf-8.", {
    takes: 'NAME',
    parse: String,
  }),
];

function formatFlag(name: keyof Format, help: string, rest: Partial<Flag> = {}): Flag {
  return { flag: kebab(name), part: 'format', name, help, parse: () => true, print: String, ...rest };
}

function switches(name: keyof Format, help: string, opposite: string, oppositeHelp: string): Flag[] {
  return [formatFlag(name, help), { ...formatFlag(name, oppositeHelp, { parse: () => false }), flag: opposite }];
}

function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
