import type { Request } from '../src/protocol/request';
import type { Estimate, Fitted } from '../src/protocol/result';
import { dataFile } from './data';
import { timed, type Lap } from './race';
import { estimate } from './stima';

export type Arrays = Record<string, Float64Array>;

/** Times a request on its own copy of the arrays, so that nothing is served from a cache. */
export function stimaLap(
  request: Omit<Request, 'data'>,
  arrays: Arrays,
  answerOf: (result: Fitted) => number[] = () => [],
): Promise<Lap> {
  const copies = Object.fromEntries(Object.entries(arrays).map(([name, values]) => [name, values.slice()]));
  return timed(async () => answerOf(await estimate({ ...request, data: { arrays: copies } })));
}

/** An answer to compare: some numbers of each named estimate of the first fit. */
export function reading(names: string[], numbersOf: (estimate: Estimate) => number[]): (result: Fitted) => number[] {
  return ({ fits }) => names.flatMap((name) => numbersOf(fits[0].estimates[name]));
}

export function withEnds({ value, interval }: Estimate): number[] {
  return [value, interval?.low ?? NaN, interval?.high ?? NaN];
}

/** A file of the arrays as doubles, one after another, for a peer to load. */
export function fileOf(name: string, arrays: Arrays): string {
  return dataFile(`${name}.f64`, () => Object.values(arrays).map(({ buffer }) => new Uint8Array(buffer)));
}
