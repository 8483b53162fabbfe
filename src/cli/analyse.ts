import { Engine } from '../engine/engine';
import type { Declaration } from '../protocol/declaration';
import type { Request } from '../protocol/request';
import { isRefusal, type Fitted } from '../protocol/result';
import { adviceOn } from '../report/command';
import { isClear } from '../report/comparisons';
import { FORMATS } from '../report/formats';
import { UsageError, type Arguments } from './arguments';
import { dataOf } from './input';
import { EXIT, explained, print, writeFigures } from './output';

/** Runs one model from its flags, and gives the exit status. */
export async function analyse(model: Declaration, parsed: Arguments): Promise<number> {
  const { columns, format, prepare, files = [], delivery } = parsed;
  const { output = 'text', figures, percentiles, failAbove } = delivery;
  if (output === 'draws' && !model.options.some(({ name }) => name === 'draws'))
    throw new UsageError(`${model.id} has no posterior draws. Curves, distributions and the Poisson line have.`);
  const options = output === 'draws' ? { ...parsed.options, draws: true } : parsed.options;
  const data = model.roles.length > 0 ? await dataOf(parsed) : undefined;
  const engine = new Engine({ mayStall: true });
  const request = { model: model.id, data, columns, format, prepare, options } as Request;
  const { result, plots = [] } = isRefusal(data)
    ? { result: data }
    : figures
      ? await engine.analyse(request, {}, undefined, {})
      : { result: await engine.estimate(request) };
  if (isRefusal(result)) {
    if (output === 'json') print(JSON.stringify(result, null, 2));
    console.error(explained(model, result.reason));
    return EXIT.refused;
  }
  const doubt = output === 'draws' && result.fits.find(({ draws }) => !draws)?.notes.find(({ warning }) => warning);
  if (doubt) console.error(explained(model, doubt));
  if (doubt && !result.fits.some(({ draws }) => draws)) return EXIT.refused;

  if (figures) await writeFigures(figures, model.id, plots);
  const robust = await engine.accompany(request, result, percentiles);
  print(
    FORMATS[output].write({
      model,
      result,
      robust,
      source: files.join(', '),
      advise: output === 'text' ? (fix) => adviceOn(model, fix) : undefined,
    }),
  );
  return failAbove !== undefined && isSlower(result, failAbove) ? EXIT.slower : EXIT.fitted;
}

function isSlower({ comparisons = [] }: Fitted, share: number): boolean {
  return comparisons.some((comparison) => isClear(comparison) && (comparison.ratio?.value ?? 0) > 1 + share);
}
