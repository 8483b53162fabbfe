import type { Numeral } from './cell';

/** What a column's stamps hold. A `date` counts days, and the others count seconds. */
export type TimeKind = 'date' | 'datetime' | 'clock';

/** The kind of time that a column holds, if it holds any. */
export function timeKindOf(column?: { holds?: TimeKind | 'truth' }): TimeKind | undefined {
  return column?.holds === 'truth' ? undefined : column?.holds;
}

const SECONDS_IN_DAY = 86_400;
/** A year of two digits is in the 2000s below this, and else in the 1900s. */
const CENTURY_PIVOT = 70;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const CLOCK =
  /(?:^|(?<=\d)T|[ :_@])(\d{1,3}):(\d\d(?:[.,]\d+)?)(?::(\d\d(?:[.,]\d+)?))? ?([ap]\.?m\.?)? ?(?:Z|UTC|GMT)? ?(?:([-+]\d\d):?(\d\d)?)?$/i;
const DAY =
  /^(?:[a-z]{3,9},? (?=[a-z]|\d\d? [a-z]))?(\d{1,4}|[a-z]{3,9})([-/. ]) ?(\d\d?|[a-z]{3,9})(?:,? ?[-/. ] ?(\d{1,4}))?,?$/i;

/**
 * A date or a time as a number, with its kind for a unit. A time with no zone is UTC. Like `1,234`, a date such as
 * 01/02/2024 has two readings, which are kept under the two decimal marks: `.` for month first and `,` for day
 * first. Likewise 1:30 is hours and minutes under `.`, and minutes and seconds under `,`.
 */
export function readTime(text: string): (Numeral & { unit: TimeKind }) | undefined {
  const clock = CLOCK.exec(text);
  const seconds = clock ? secondsOf(clock) : 0;
  // Without a date or seconds, 08:00-09:00 is a span of time and no time with its zone.
  if (clock?.index === 0 && clock[5] && !clock[3]) return undefined;
  if (clock?.index === 0) {
    const isShort = /^\d+:[0-5]\d(?:[.,]\d+)?$/.test(text);
    const readings = isShort
      ? [Number(clock[1]) <= 24 ? seconds : NaN, 60 * Number(clock[1]) + Number(clock[2].replace(',', '.'))]
      : [seconds, seconds];
    return readings.every(Number.isNaN) ? undefined : stamp(readings, 'clock');
  }
  const days = daysOf(clock ? text.slice(0, clock.index) : text);
  if (days.every((day) => Number.isNaN(day + seconds))) return undefined;
  const instants = days.map((day) => day * SECONDS_IN_DAY + seconds);
  return clock ? stamp(instants, 'datetime') : stamp(days, 'date');
}

/** A stamp in the terms of its column: a date among datetimes is its midnight. NaN where the two do not go together. */
export function convertTime(value: number, from: string, to: TimeKind): number {
  if (from === to) return value;
  if (from === 'clock' || to === 'clock') return NaN;
  return to === 'date' ? value / SECONDS_IN_DAY : value * SECONDS_IN_DAY;
}

/** Times of day that fall back by more than half a day have passed midnight. */
export function unwrapClock(seconds: Float64Array): void {
  for (let row = 1, passed = 0; row < seconds.length; row++) {
    if (seconds[row] + passed < seconds[row - 1] - SECONDS_IN_DAY / 2) passed += SECONDS_IN_DAY;
    seconds[row] += passed;
  }
}

/** In ISO 8601. */
export function printTime(value: number, kind: TimeKind): string {
  const iso = new Date(1000 * (kind === 'date' ? value * SECONDS_IN_DAY : value)).toISOString();
  const [day, clock] = iso.replace(/(\.000)?Z$/, '').split('T');
  return { date: day, clock, datetime: `${day} ${clock} UTC` }[kind];
}

function stamp([monthFirst, dayFirst]: number[], unit: TimeKind): Numeral & { unit: TimeKind } {
  return { kind: 'number', '.': monthFirst, ',': dayFirst, unit };
}

function secondsOf([, hours, minutes, seconds = '0', half, zone, zoneMinutes = '0']: RegExpExecArray): number {
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const offset = zone ? 60 * Number(zone) + Number(zone[0] + zoneMinutes) : 0;
  return /^[0-5]\d$/.test(minutes)
    ? 60 * (60 * hour + Number(minutes) - offset) + Number(seconds.replace(',', '.'))
    : NaN;
}

/** Since 1970, with the month first and with the day first. */
function daysOf(text: string): number[] {
  const [, first = '', separator, second = '', third] = DAY.exec(text) ?? [];
  const isNamed = (part: string): boolean => /^[a-z]/i.test(part);
  const monthOf = (part: string): number =>
    isNamed(part) ? MONTHS.indexOf(part.slice(0, 3).toLowerCase()) + 1 : +part;
  const dayOf = (year: string, month: string, day: string): number => {
    const whole = year.length === 2 ? (Number(year) < CENTURY_PIVOT ? 2000 : 1900) + Number(year) : Number(year);
    const date = new Date(Date.UTC(whole, monthOf(month) - 1, Number(day)));
    const isReal = date.getUTCMonth() === monthOf(month) - 1 && year.length % 2 === 0;
    return isReal ? date.getTime() / (1000 * SECONDS_IN_DAY) : NaN;
  };
  const only = (day: number): number[] => [day, day];
  if (third === undefined) return only(first.length === 4 && separator === '-' ? dayOf(first, second, '1') : NaN);
  if (/^\d{4}$/.test(first)) return only(dayOf(first, second, third));
  if (isNamed(first)) return only(dayOf(third, first, second));
  if (isNamed(second) || separator === '.') return only(dayOf(third, second, first));
  return separator === ' ' ? only(NaN) : [dayOf(third, first, second), dayOf(third, second, first)];
}
