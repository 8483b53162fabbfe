/** How a series runs from one value to the next, in a form that merges. */
export interface Trace {
  first: number;
  last: number;
  /** Σ(xᵢ − xᵢ₋₁)², the sum of squared successive differences. */
  jumps: number;
  /** Whether any value is above the one before, and whether any is below. */
  rises: boolean;
  falls: boolean;
  /** The means of consecutive blocks of values, and how many each holds. */
  means: number[];
  sizes: number[];
}

export function traceOf(values: Float64Array, block: number = 1): Trace {
  const [first, last] = [values[0], values[values.length - 1]];
  const trace: Trace = { first, last, jumps: 0, rises: false, falls: false, means: [], sizes: [] };
  for (let start = 0; start < values.length; start += block)
    addBlock(trace, values, start, Math.min(start + block, values.length));
  for (let i = 1; i < values.length && !(trace.rises && trace.falls); i++) {
    trace.rises ||= values[i] > values[i - 1];
    trace.falls ||= values[i] < values[i - 1];
  }
  return trace;
}

/** Continues a trace with the next, and joins its blocks when there are more than `most`. */
export function extendTrace(trace: Trace, next: Trace, most: number): void {
  trace.jumps += next.jumps + (next.first - trace.last) ** 2;
  trace.rises ||= next.rises || next.first > trace.last;
  trace.falls ||= next.falls || next.first < trace.last;
  trace.last = next.last;
  next.means.forEach((mean, i) => {
    trace.means.push(mean);
    trace.sizes.push(next.sizes[i]);
  });
  if (trace.means.length > most) Object.assign(trace, reblocked(trace, most / 2));
}

/** At most about `count` blocks, of nearly equal size. */
function reblocked({ means, sizes }: Pick<Trace, 'means' | 'sizes'>, count: number): Pick<Trace, 'means' | 'sizes'> {
  const share = sizes.reduce((sum, size) => sum + size) / count;
  const joined: Pick<Trace, 'means' | 'sizes'> = { means: [], sizes: [] };
  let [passed, place] = [0, -1];
  means.forEach((mean, i) => {
    const own = Math.floor((passed + sizes[i] / 2) / share);
    passed += sizes[i];
    if (own > place) {
      place = own;
      joined.means.push(mean);
      joined.sizes.push(0);
    }
    const at = joined.means.length - 1;
    joined.means[at] += ((mean - joined.means[at]) * sizes[i]) / (joined.sizes[at] += sizes[i]);
  });
  return joined;
}

function addBlock(trace: Trace, values: Float64Array, start: number, end: number): void {
  const origin = values[start];
  let previous = values[start > 0 ? start - 1 : 0];
  let jumps = 0;
  let sum = 0;
  for (let i = start | 0; i < end; i++) {
    const value = values[i];
    jumps += (value - previous) * (value - previous);
    sum += value - origin;
    previous = value;
  }
  trace.jumps += jumps;
  trace.means.push(origin + sum / (end - start));
  trace.sizes.push(end - start);
}
