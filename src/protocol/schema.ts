import * as v from 'valibot';
import { LEVEL, rolesOf, type Declaration, type NumberOption, type Option } from './declaration';
import { refuse, type Refusal } from './result';
import { listed } from './words';

// Each schema's message is what it demands, as the end of "… must be".

const POSITION = v.pipe(v.number(), v.integer(), v.minValue(1));
const FLAG = v.boolean('true or false');
const TEXT = v.string('text');

function described<S extends v.GenericSchema>(
  schema: S,
  demand: string,
  help: string = demand,
): v.GenericSchema<v.InferInput<S>> {
  return v.pipe(v.message(schema, demand), v.description(help));
}

/** Unlike `v.record`, it takes no array, and passes over no key such as `constructor`. */
function named(each: v.GenericSchema): v.GenericSchema {
  const holds = (value: unknown): boolean =>
    isObject(value) && Object.values(value).every((entry) => v.is(each, entry));
  return v.pipe(v.custom(holds), v.metadata({ each }));
}

function object(entries: Record<string, v.GenericSchema>, required: string[] = []): v.GenericSchema {
  const all = Object.entries(entries).map(([name, schema]) => [
    name,
    required.includes(name) ? schema : v.optional(schema),
  ]);
  return v.strictObject(Object.fromEntries(all) as v.ObjectEntries, `an object with ${listed(Object.keys(entries))}`);
}

const COLUMN = v.union([v.string(), v.number()]);

export const SELECTION = described(
  v.array(v.pipe(v.array(POSITION), v.length(4))),
  'a list of [line, character, end line, end character], counted from 1',
);

export const FORMAT = object({
  separator: described(v.pipe(v.string(), v.regex(/^[\t !#-~]$/)), 'one character, such as , or ;'),
  decimal: described(v.picklist(['.', ',', 'both']), '".", "," or "both"'),
  header: FLAG,
  lines: described(
    v.pipe(
      v.array(POSITION),
      v.length(2),
      v.check(([first, last]) => first <= last),
    ),
    'a first and a last line, counted from 1',
  ),
  selection: SELECTION,
  section: described(POSITION, 'the number of a table, from 1'),
  sheet: described(v.union([v.string(), POSITION]), 'the name of a sheet, or its position from 1'),
  missing: described(v.array(v.union([v.string(), v.number()])), 'a list of the words and numbers that mean "missing"'),
  dayFirst: FLAG,
  clock: described(v.picklist(['h:mm', 'm:ss']), '"h:mm" or "m:ss"'),
  comments: FLAG,
  ignoreUnits: FLAG,
  skipUnreadable: FLAG,
  keepSummaryRows: FLAG,
  encoding: described(v.string(), 'the name of an encoding'),
});

export const PREPARE = object({
  stack: described(v.array(COLUMN), 'a list of columns'),
  define: described(named(v.string()), 'names with formulas'),
  errors: described(
    named(v.nullable(v.union([v.number(), v.string()]))),
    'columns with a number, a percentage or a formula each',
  ),
  where: described(v.string(), 'a condition, such as x > 0'),
});

export const COLUMNS = described(
  named(v.nullish(v.union([COLUMN, v.array(COLUMN)]))),
  'roles with a name, a position, a formula or null each',
);
export const ANY_OPTIONS = described(named(v.unknown()), 'an object');
export const SUMMARY = object({ n: v.number('a number'), mean: v.number('a number'), sd: v.number('a number') });

const ARRAY = v.pipe(
  v.custom((value) => typeof value === 'object' && Number.isInteger((value as unknown[] | null)?.length)),
  v.metadata({ like: v.array(v.number()) }),
);
const SOURCES = {
  text: described(v.string(), 'text', 'The data itself.'),
  file: described(v.string(), 'text', 'The path of a table, a workbook or a log.'),
  files: described(v.pipe(v.array(v.string()), v.minLength(1)), 'a list of paths'),
  arrays: described(named(ARRAY), 'names with an array of numbers each'),
  summary: SUMMARY,
};

/** Options are checked one by one, since the panel goes on with those that are valid. */
export const REQUEST = object(
  {
    model: TEXT,
    data: v.pipe(
      object({ ...SOURCES, bytes: v.instance(Uint8Array, 'bytes'), identity: TEXT }),
      v.check(
        (data) =>
          Object.entries(data as object).filter(([key, value]) => key !== 'identity' && value !== undefined).length ===
          1,
        `exactly one of ${listed(Object.keys(SOURCES))}`,
      ),
    ),
    columns: COLUMNS,
    format: FORMAT,
    prepare: PREPARE,
    options: ANY_OPTIONS,
  },
  ['model'],
);

/** The parts of a request that are the same for every model, as JSON can hold them. */
export const SHARED_PARTS = { data: object(SOURCES), format: FORMAT, prepare: PREPARE };

/** The request for one model as a file or another program writes it, for a JSON Schema. */
export function requestSchema(model: Declaration): v.GenericSchema {
  const roles = rolesOf(model).flatMap(({ name, alias, label, many }) => {
    const schema = described(v.nullable(many ? v.union([v.array(COLUMN), COLUMN]) : COLUMN), label);
    return [name, ...(alias ? [alias] : [])].map((key) => [key, schema] as const);
  });
  const options = [...model.options, LEVEL].map((option) => [option.name, optionSchema(option)] as const);
  const parts = { ...SHARED_PARTS, columns: object(Object.fromEntries(roles)) };
  return object(
    {
      model: described(v.literal(model.id), model.description),
      ...parts,
      options: object(Object.fromEntries(options)),
    },
    ['model'],
  );
}

export function optionSchema(option: Option): v.GenericSchema {
  const finite = v.pipe(v.number(), v.finite());
  const range = v.pipe(
    v.array(v.nullable(v.number())),
    v.length(2),
    v.check(([low, high]) => (low ?? -Infinity) < (high ?? Infinity)),
  );
  const as = (schema: v.GenericSchema, demand: string): v.GenericSchema => described(schema, demand, option.help);
  switch (option.kind) {
    case 'number':
      return as(...numberSchema(option));
    case 'choice': {
      const values = option.choices.map(({ value }) => value);
      return as(v.picklist(values), `one of ${values.join(', ')}`);
    }
    case 'flag':
      return as(v.boolean(), 'true or false');
    case 'formula':
      return as(v.string(), 'text');
    case 'range':
      return as(range, 'a low and a higher end, as in 0..10');
    case 'names':
      return as(v.array(v.string()), `a list of names, as in ${option.example}`);
    case 'list':
      return as(v.array(finite), `a list of numbers, as in ${option.example}`);
    default: {
      const each = {
        numbers: finite,
        ranges: range,
        formulas: v.string(),
        measurements: v.union([v.string(), finite]),
      }[option.kind];
      return as(named(each), `names with ${option.kind}, as in ${option.example}`);
    }
  }
}

function numberSchema({
  above = -Infinity,
  atLeast = -Infinity,
  below = Infinity,
  whole,
}: NumberOption): [v.GenericSchema, string] {
  const limits = Object.entries({ above, 'of at least': atLeast, below }).filter(([, limit]) => Number.isFinite(limit));
  const allows = (n: number): boolean => n > above && n >= atLeast && n < below && (!whole || Number.isInteger(n));
  const demand = `a ${whole ? 'whole ' : ''}number ${limits.map((limit) => limit.join(' ')).join(' and ')}`.trim();
  return [v.pipe(v.number(), v.check(allows)), demand];
}

/** Refuses the first fault of a value by its name. `subject` stands for the whole value in a sentence. */
export function check(schema: v.GenericSchema, value: unknown, subject: string): Refusal | undefined {
  const issue = v.safeParse(schema, value, { abortEarly: true }).issues?.[0];
  if (!issue) return undefined;
  const path = (issue.path ?? []).map(({ key }) => key).filter((key) => typeof key === 'string');
  const nameOf = (keys: string[]): string => (keys.length > 0 ? `"${keys.join('.')}"` : subject);
  if (issue.type !== 'strict_object' || issue.expected === 'Object')
    return refuse('bad-request', `${nameOf(path)} must be ${issue.message}.`);
  const fault = issue.expected === 'never' ? 'has no' : 'needs a';
  return refuse('bad-request', `${nameOf(path.slice(0, -1))} ${fault} key "${path.at(-1)}". It is ${issue.message}.`);
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
