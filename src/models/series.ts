import { dependenceOf, type Dependence } from '../numeric/dependence';
import type { Summary } from '../numeric/summary';
import { traceOf } from '../numeric/trace';
import type { Option } from '../protocol/declaration';
import type { Note } from '../protocol/result';
import { brief } from '../report/round';
import type { Options } from './model';

export const INDEPENDENT: Option = {
  name: 'independent',
  label: 'Independent rows',
  help: 'True gives the textbook errors, and false takes the rows as a series. By default the data decides, where its order can be time.',
  kind: 'flag',
  advanced: true,
};

/** What the order of a group's values shows, and whether its errors allow for that. */
export interface Seriality {
  found?: Dependence;
  used?: Dependence;
}

/** Of the values themselves, or of another series that goes with them. Sorted values are no series. */
export function serialityOf(summary: Summary, { independent }: Options, standIn?: Float64Array): Seriality {
  const { trace, isInTime, dependence, series } = summary;
  if (dependence) return { found: dependence, used: dependence };
  if (!trace || (independent !== false && !(trace.rises && trace.falls))) return {};
  const found = standIn
    ? dependenceIn(standIn, independent === false)
    : dependenceOf(trace, series[0].squares, independent === false);
  return { found, used: independent === false || (independent === undefined && isInTime) ? found : undefined };
}

const MOST_BLOCKS = 1024;
/** Fewer zeros and ones have too few patterns for the test to keep its level. */
const FEWEST_INDICATORS = 20;

/** Of a series of zeros and ones. */
export function dependenceIn(indicators: Float64Array, knownToDepend: boolean): Dependence | undefined {
  const n = indicators.length;
  if (n < FEWEST_INDICATORS && !knownToDepend) return undefined;
  const trace = traceOf(indicators, Math.ceil(n / MOST_BLOCKS));
  const ones = trace.means.reduce((sum, mean, i) => sum + mean * trace.sizes[i], 0);
  return dependenceOf(trace, ones * (1 - ones / n), knownToDepend);
}

/** The one line on what the errors assume, with the way to the other answer. */
export function noteOnOrder({ found, used }: Seriality, { isInTime }: Summary, { independent }: Options): Note {
  const code = 'errors';
  const likeness = `each value resembles the one before (lag-1 correlation ${brief(found?.correlation ?? 0, 2)})`;
  if (used) {
    const widening = brief(Math.sqrt(used.inflation), 2);
    const message =
      widening === '1'
        ? 'The rows are taken as a series, and show no drift that would widen the errors.'
        : `Errors allow for drift: ${likeness}, which makes them ${widening} times wider.`;
    return { code, message, fixes: [{ label: 'Use the textbook errors', options: { independent: true } }] };
  }
  const message = 'Errors assume independent values.';
  if (!found) return { code, message };
  const fixes = [{ label: 'Take the rows as a series', options: { independent: false } }];
  return independent && isInTime
    ? { code, message: `Errors assume independent values, as asked, but ${likeness}.`, warning: true, fixes }
    : { code, message: `${message} Neighbouring rows are alike, which matters only if their order is time.`, fixes };
}
