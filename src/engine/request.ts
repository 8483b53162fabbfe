import { MODELS } from '../models';
import type { Model } from '../models/model';
import type { Format, Request } from '../result/request';
import { refuse, type Refusal } from '../result/result';

/** The request's model, if the request has the right shape. Callers of the API are not bound by its types. */
export function checkRequest(request: Request): Model | Refusal {
  if (!isObject(request)) return refuse('bad-request', 'A request is an object with a model and data.');
  const model = MODELS.find(({ id }) => id === request.model);
  if (!model) {
    const ids = MODELS.map(({ id }) => id).join(', ');
    return refuse('unknown-model', `There is no model "${request.model}". The models are ${ids}.`);
  }
  for (const part of ['columns', 'format', 'options'] as const) {
    if (request[part] !== undefined && !isObject(request[part]))
      return refuse('bad-request', `"${part}" must be an object.`);
  }
  for (const [name, value] of Object.entries(request.format ?? {})) {
    if (!Object.hasOwn(FORMAT_RULES, name)) return refuse('bad-format', `The format has no setting "${name}".`);
    const [holds, demand] = FORMAT_RULES[name as keyof Format];
    if (value !== undefined && !holds(value)) return refuse('bad-format', `The format's "${name}" must be ${demand}.`);
  }
  return model;
}

export function isData(data: unknown): data is Request['data'] {
  if (!isObject(data)) return false;
  const { text, file, utf8, arrays, summary } = data;
  if (isObject(arrays))
    return Object.values(arrays).every((array) => Number.isInteger((array as unknown[] | null)?.length));
  return typeof text === 'string' || typeof file === 'string' || utf8 instanceof Uint8Array || isObject(summary);
}

type FormatRule = [holds: (value: unknown) => boolean, demand: string];

const FLAG: FormatRule = [(value) => typeof value === 'boolean', 'true or false'];
const FORMAT_RULES: Record<keyof Format, FormatRule> = {
  separator: [(value) => typeof value === 'string' && /^[\t !#-~]$/.test(value), 'one character, such as , or ;'],
  decimal: [(value) => value === '.' || value === ',', '"." or ","'],
  header: FLAG,
  lines: [(value) => arePositions(value, 2) && value[0] <= value[1], 'a first and a last line, counted from 1'],
  selection: [
    (value) => Array.isArray(value) && value.every((span) => arePositions(span, 4)),
    'a list of [line, character, end line, end character], counted from 1',
  ],
  skipUnreadable: FLAG,
  keepSummaryRows: FLAG,
  encoding: [(value) => typeof value === 'string', 'the name of an encoding'],
};

function arePositions(value: unknown, count: number): value is number[] {
  return Array.isArray(value) && value.length === count && value.every((n) => Number.isInteger(n) && n >= 1);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
