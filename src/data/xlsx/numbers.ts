import { elementsOf } from './xml';

/** What a number stands for, by the format of its cell. */
export type Meaning = 'number' | 'date' | 'datetime' | 'clock' | 'duration';

/** The built-in formats of dates and times, by their numbers in ECMA-376, part 1, 18.8.30. */
const BUILT_IN: [RegExp, string][] = [
  [/^(?:1[4-7]|2[7-9]|3[016]|5[0-8])$/, 'yyyy-mm-dd'],
  [/^(?:1[89]|2[01]|3[2-5]|4[57])$/, 'h:mm:ss'],
  [/^22$/, 'yyyy-mm-dd h:mm'],
  [/^46$/, '[h]:mm:ss'],
];
const MS_IN_DAY = 86_400_000;
/** The serial number of 1 January 1970, in each of the two date systems. */
export const UNIX_EPOCH = { from1900: 25_569, from1904: 24_107 };

/** For each style of `styles.xml`. */
export function meaningsOf(styles: string): Meaning[] {
  const codes = new Map(
    elementsOf(styles, 'numFmt', 'numFmts').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]),
  );
  return elementsOf(styles, 'xf', 'cellXfs').map(({ numFmtId = '0' }) => {
    const code = codes.get(numFmtId) ?? BUILT_IN.find(([ids]) => ids.test(numFmtId))?.[1] ?? '';
    const bare = code.replace(/"[^"]*"|[\\_*].|General/gi, '');
    if (/\[(?:h+|m+|s+)\]/i.test(bare)) return 'duration';
    const signs = bare.replace(/\[[^\]]*\]/g, '');
    if (/#|(?<!s\.0*)0/i.test(signs)) return 'number';
    if (/[hs]/i.test(signs)) return /[dy]/i.test(signs) ? 'datetime' : 'clock';
    return /[dmy]/i.test(signs) ? 'date' : 'number';
  });
}

/** A stored number as text that can be read in one way only. Times are rounded to the millisecond. */
export function spell(value: number, meaning: Meaning, epoch: number): string {
  if (meaning === 'duration') return `${spell(Math.round(value * MS_IN_DAY) / 1000, 'number', epoch)} s`;
  const date = meaning === 'number' ? undefined : new Date(Math.round((value - epoch) * MS_IN_DAY));
  // With exactly three decimals the point could be taken for a thousands mark, so a zero is added.
  if (!date || Number.isNaN(date.getTime())) return String(value).replace(/^-?[1-9]\d{0,2}\.\d{3}$/, '$&0');
  const [day, clock] = date
    .toISOString()
    .replace(/(?:\.000)?Z$/, '')
    .split('T');
  if (meaning === 'clock' && value >= 0 && value < 1) return clock;
  return meaning === 'date' && clock === '00:00:00' ? day : `${day}T${clock}`;
}
