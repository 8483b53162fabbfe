import { infer, INFERRED, type Inference } from '../inference/infer';
import { inputsOf, noEstimation, withInputs } from '../inference/inputs';
import { RESULT_OPTIONS, type Settings } from '../inference/settings';
import { isRefusal, refuse, type Note } from '../protocol/result';
import type { Model } from './model';
import { sharesPlots } from './plots/shares';
import { derivedSteps } from './working';

export const propagate: Model<Settings, Inference> = {
  id: 'propagate',
  title: 'Propagate errors',
  description: "A formula of measured values, with its error and each input's share of it; needs no data",
  intervals: 'confidence',
  roles: [],
  options: RESULT_OPTIONS.map((option) =>
    option.name === 'derived' ? { ...option, example: 'g = 4*pi^2*l/T^2' } : option,
  ),
  quantities: INFERRED,
  ownNames: true,
  needs: 'moments',
  suits: () => false,

  fit(_, options) {
    const names = Object.keys(options.given ?? {});
    if (names.length === 0) return refuse('missing-option', 'Give a measured input, such as l = 1.00 ± 0.01.');
    const inference = infer(withInputs(noEstimation(), inputsOf(options)), { names }, options);
    if (isRefusal(inference)) return inference;
    const hasCorrelations = Object.keys(options.correlations ?? {}).length > 0;
    const notes: Note[] = [
      {
        code: 'errors',
        message: `The ± errors are propagated to first order, from ${hasCorrelations ? 'inputs with the given correlations' : 'independent inputs'}.`,
      },
      ...(inference.formulas.size + inference.notes.length > 0
        ? []
        : [{ code: 'no-formula', message: 'Add a derived quantity: a formula of these inputs.' }]),
      ...inference.notes,
    ];
    return { n: names.length, estimates: inference.fit.estimates, statistics: {}, notes, state: inference };
  },

  plots: ({ fit }) => sharesPlots(fit),
  working: ({ state }) => derivedSteps(state),
};
