const NANOSECONDS = new Map([
  ['ns', 1],
  ['us', 1e3],
  ['µs', 1e3],
  ['μs', 1e3],
  ['ms', 1e6],
  ['msec', 1e6],
  ['s', 1e9],
  ['sec', 1e9],
  ['secs', 1e9],
  ['second', 1e9],
  ['seconds', 1e9],
  ['min', 6e10],
  ['mins', 6e10],
  ['minute', 6e10],
  ['minutes', 6e10],
  ['h', 3.6e12],
]);

const SYMBOL =
  '[pnuµμmcdhkKMGT]?(?:mol|Ohm|ohm|bar|rad|Hz|Pa|eV|Wh|Bq|Sv|Gy|iB|bps|[smglLVAWJNKTFΩB])' +
  '|°[CF]?|deg[CF]?|dBm?|ppm|ppb|rpm|psi|lbs?|oz|ft|mph|px|fps|ops?|cps|cpm|bytes|[%‰℃]';
const SIMPLE = `(?:${[...NANOSECONDS.keys()].join('|')}|${SYMBOL})(?:[²³]|\\^-?\\d)?`;

/** The source of a pattern for the common units. Only these are taken for units where a space could end a cell. */
export const KNOWN_UNIT = `${SIMPLE}(?:/${SIMPLE})?(?![\\wÀ-\\u1fff=/])`;

const WHOLE_UNIT = new RegExp(`^${KNOWN_UNIT}$`, 'u');

export function isKnownUnit(text: string): boolean {
  return WHOLE_UNIT.test(text);
}

/** A value in another unit, or NaN where the two do not convert. Only times do, and a bare zero suits any unit. */
export function convert(value: number, from: string, to: string): number {
  if (from === to || (value === 0 && from === '')) return value;
  const ratio = (NANOSECONDS.get(from) ?? NaN) / (NANOSECONDS.get(to) ?? NaN);
  // Dividing by 1000 rounds once, whereas 0.001 is itself rounded.
  return ratio >= 1 ? value * ratio : value / Math.round(1 / ratio);
}

/** The same for all units that convert to one another. */
export function dimensionOf(unit: string): string {
  return NANOSECONDS.has(unit) ? 's' : unit;
}

/** What a value in one unit is multiplied by to be in another. Undefined where the two do not convert. */
export function unitFactor(from: string, to: string): number | undefined {
  return convert(1, from, to) || undefined;
}
