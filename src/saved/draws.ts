import type { Engine } from '../engine/engine';
import type { Control, Request } from '../protocol/request';
import { isRefusal, type Fitted } from '../protocol/result';

/** Whether a result comes from the sampler. The conjugate models are exact, and draw nothing. */
export function hasDraws({ fits }: Fitted): boolean {
  return fits.some(({ statistics }) => 'effectiveDraws' in statistics);
}

/** The same posterior again, with its draws. Undefined where it did not converge. */
export async function withDraws(engine: Engine, request: Request, control?: Control): Promise<Fitted | undefined> {
  const result = await engine.estimate({ ...request, options: { ...request.options, draws: true } }, control);
  return isRefusal(result) || !result.fits.some(({ draws }) => draws) ? undefined : result;
}
