import type { Fitted } from '../src/protocol/result';
import { touched } from './data';
import { timed, type Lap } from './race';
import { estimate } from './stima';

/** Times a file to the Gaussian estimates of one column, with nothing cached. */
export function gaussianLap(file: string, by?: string, x: string = 'x'): Promise<Lap> {
  const request = { model: 'gaussian', data: { file: touched(file) }, columns: { x, ...(by && { by }) } };
  return timed(async () => answerOf(await estimate(request)));
}

/** Each group's count, mean and sample variance, in the order of their names. */
export function answerOf({ fits }: Fitted): number[] {
  return fits
    .toSorted((a, b) => (a.group ?? '').localeCompare(b.group ?? ''))
    .flatMap(({ n, estimates, statistics }) => [n, estimates.mean.value, statistics.sampleVariance]);
}
