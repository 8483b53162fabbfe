const TIMES: [nanoseconds: number, spellings: string][] = [
  [1e-3, 'ps picosecond picoseconds'],
  [1, 'ns nsec nanosecond nanoseconds'],
  [1e3, 'us µs μs usec usecs microsecond microseconds'],
  [1e6, 'ms msec msecs millis millisecond milliseconds'],
  [1e9, 's sec secs second seconds'],
  [6e10, 'min mins minute minutes'],
  [3.6e12, 'h hr hrs hour hours'],
  [8.64e13, 'day days'],
];
const NANOSECONDS = new Map(TIMES.flatMap(([size, spellings]) => spellings.split(' ').map((unit) => [unit, size])));
/** Beside a time, these are minutes and days. On their own they may be metres or a suffix. */
const SHORT_TIMES = new Map([
  ['m', 6e10],
  ['d', 8.64e13],
]);

const PREFIXES = new Map(Object.entries({ p: -12, n: -9, u: -6, µ: -6, μ: -6, m: -3, c: -2, k: 3, M: 6, G: 9 }));
/** Bytes are not among them, since kB is 1000 for some programs and 1024 for others. */
const PREFIXED = /^([pnuµμmckMG]?)(mol|Ohm|ohm|bar|Hz|Pa|eV|Wh|Bq|Sv|Gy|[mglLVAWJNFΩM])(\/.+)?$/;

const SYMBOL =
  '[pnuµμmcdhkKMGT]?(?:mol|Ohm|ohm|bar|rad|Hz|Pa|eV|Wh|Bq|Sv|Gy|iB|bps|[smglLVAWJNKTFΩB])' +
  '|°[CF]?|deg[CF]?|dBm?|ppm|ppb|rpm|psi|lbs?|oz|ft|mph|px|fps|ops?|cps|cpm|bytes|[%‰℃]';
const SIMPLE = `(?:${[...NANOSECONDS.keys()].join('|')}|${SYMBOL})(?:[²³]|\\^-?\\d)?`;

/** The source of a pattern for the common units. Only these are taken for units where a space could end a cell. */
export const KNOWN_UNIT = `(?:(?:${SIMPLE}|[a-z]{2,12})/(?:${SIMPLE}|iter|it|step)|${SIMPLE})(?![\\wÀ-\\u1fff=/])`;

/** The source of a pattern for the unit of one part of a duration, such as `1h 2m 3s`. */
export const DURATION_UNIT = `(?:${[...NANOSECONDS.keys(), ...SHORT_TIMES.keys()].join('|')})(?![A-Za-z])`;

const WHOLE_UNIT = new RegExp(`^${KNOWN_UNIT}$`, 'u');

export function isKnownUnit(text: string): boolean {
  return WHOLE_UNIT.test(text);
}

/** A value in another unit, or NaN where the two do not convert. A bare 0 suits any unit, and a bare 1 a plural. */
export function convert(value: number, from: string, to: string): number {
  if (from === to || (from === '' && (value === 0 || (value === 1 && isPlural(to))))) return value;
  const { times = NaN, over = NaN } = ratioOf(from, to) ?? {};
  return (value * times) / over;
}

/** What takes a value to another unit. Dividing by 1000 rounds once, whereas 0.001 is itself rounded. */
export interface Ratio {
  times: number;
  over: number;
}

export const UNITY: Ratio = { times: 1, over: 1 };

export function ratioOf(from: string, to: string): Ratio | undefined {
  const [a, b] = [measureOf(from, to), measureOf(to, from)];
  if (a.dimension !== b.dimension) return undefined;
  return a.size >= b.size
    ? { times: Math.round(a.size / b.size), over: 1 }
    : { times: 1, over: Math.round(b.size / a.size) };
}

/** The same for all units that convert to one another. */
export function dimensionOf(unit: string): string {
  return measureOf(unit, '').dimension;
}

function measureOf(unit: string, other: string): { dimension: string; size: number } {
  const [, numerator = unit, per = ''] = /^([^/]+)(\/.+)?$/.exec(unit) ?? [];
  const time = NANOSECONDS.get(numerator) ?? (NANOSECONDS.has(other) ? SHORT_TIMES.get(unit) : undefined);
  if (time) return { dimension: `s${per}`, size: time };
  const [, prefix, base] = PREFIXED.exec(unit) ?? [];
  if (base) return { dimension: base.replace(/^l$/, 'L') + per, size: 10 ** (PREFIXES.get(prefix) ?? 0) };
  return { dimension: isPlural(unit) ? unit.slice(0, -1) : unit, size: 1 };
}

function isPlural(unit: string): boolean {
  return /^[a-z]{3,}s$/.test(unit);
}
