import { refuse, type Note, type Refusal } from '../../protocol/result';
import { listed } from '../../protocol/words';

/** The values of one column that look like codes for "missing", and the range of the others. */
export interface CodeCheck {
  suspects: { value: number; line: number }[];
  min: number;
  max: number;
}

/** Runs of nines, the ends of 16- and 32-bit integers, and the overflow values of instruments and of NetCDF. */
const CODE = /^(?:-99|-?9{3,}0?|-?9{3,}\.9+|-99\.9+|-?3276[78]|-?214748364[78]|-?(?:9\.9\d*|1|3\.4\d*)e\+3[0-8])$/;
/** A code lies further from the other values than this many times their range. */
const FAR = 3;

/**
 * Looks closely only where the smallest or the largest value is like a code, or is the infinite end of an open
 * interval, which may hide one. `groups` is negative for dropped rows.
 */
export function checkCodes(
  values: Float64Array,
  lines: Uint32Array,
  [min, max]: number[],
  groups?: Int32Array,
): CodeCheck {
  if ([min, max].every((end) => Number.isFinite(end) && !isCode(end))) return { suspects: [], min, max };
  const check: CodeCheck = { suspects: [], min: Infinity, max: -Infinity };
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (!Number.isFinite(value) || (groups && groups[row] < 0) || (value >= check.min && value <= check.max)) continue;
    if (!isCode(value)) [check.min, check.max] = [Math.min(check.min, value), Math.max(check.max, value)];
    else if (!check.suspects.some((seen) => seen.value === value)) check.suspects.push({ value, line: lines[row] });
  }
  return check;
}

export function mergeCodeChecks(a: CodeCheck, b: CodeCheck): CodeCheck {
  const news = b.suspects.filter(({ value }) => !a.suspects.some((seen) => seen.value === value));
  return { suspects: [...a.suspects, ...news], min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) };
}

/** Asks about the suspects that lie far from the rest. Once the format names any code, it only warns of others. */
export function askAboutCodes(
  { suspects, min, max }: CodeCheck,
  name: string,
  missing: (string | number)[] | undefined,
  placeOf: (line: number) => string,
): Refusal | Note | undefined {
  const reach = FAR * (max - min);
  const far = suspects.filter(({ value }) => value > max + reach || value < min - reach || (value < -99 && min >= 0));
  if (far.length === 0 || min > max || missing?.length === 0) return undefined;
  const [{ value, line }] = far;
  const codes = far.map((suspect) => suspect.value);
  const message = `"${name}" has ${value} on ${placeOf(line)}, far from its other values (${min} to ${max}). It may be a code for a missing value.`;
  const asMissing = {
    label: `Read ${listed(codes.map(String))} as missing`,
    format: { missing: [...(missing ?? []), ...codes] },
  };
  if (missing) return { code: 'missing-code', message, line, warning: true, fixes: [asMissing] };
  return refuse('missing-code', message, {
    line,
    fixes: [asMissing, { label: 'It is a value', format: { missing: [] } }],
  });
}

function isCode(value: number): boolean {
  return Math.abs(value) >= 99 && CODE.test(String(value));
}
