import { declarationOf } from '../../protocol/declaration';
import type { Shown } from '../../protocol/messages';
import { isRefusal } from '../../protocol/result';
import { subjectOf } from '../../report/labels';
import { inputFrom } from '../../saved/inputs';
import { cancellable, tell } from '../messages';
import type { Services } from '../services';
import { requestOf } from '../request';

/** Keeps an estimate of the fit that is shown, for another analysis. */
export async function keepInput(
  services: Services,
  { models, session, analysis, source }: Shown,
  name: string,
): Promise<void> {
  const { result, shown = 0 } = analysis;
  if (isRefusal(result) || !Object.hasOwn(result.fits[shown].estimates, name)) return;
  const model = declarationOf(models, result.model);
  const subject = subjectOf(model, result.data);
  const label = subject ? `the fit of ${subject}${source && ` in ${source}`}` : 'an earlier propagation of errors';
  const notes = await cancellable('Working out correlations', async (control) => {
    const resolved = await requestOf(services, session, control);
    const input = isRefusal(resolved) ? resolved : inputFrom({ label, ...resolved, result }, result.fits[shown], name);
    return isRefusal(input)
      ? [input.reason]
      : services.kept.keep(input, (request) => services.engine.estimate(request, control));
  });
  for (const { message } of notes ?? []) void tell('warning', message);
}
