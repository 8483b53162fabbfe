import { infer, type Inference, type Questions } from '../inference/infer';
import { noEstimation, withInputs } from '../inference/inputs';
import type { Settings } from '../inference/settings';
import type { Range } from '../protocol/declaration';
import { isRefusal, type Estimate, type Fit, type Refusal } from '../protocol/result';
import type { StatefulFit } from './model';

/** Adds the derived quantities to a fit in closed form. `independent` are its estimates that the others follow from. */
export function withDerived(
  fit: Fit,
  independent: Record<string, Estimate>,
  settings: Settings,
  quantities?: Questions['quantities'],
): StatefulFit<Inference | undefined> | Refusal {
  if (Object.keys(settings.derived ?? {}).length === 0) return fit;
  const entries = Object.entries(independent);
  const factor = entries.map(([, { se }], j) => entries.map((_, k) => (j === k ? se || 1 : 0)));
  const own = withInputs(
    noEstimation(),
    { names: entries.map(([name]) => name), values: entries.map(([, { value }]) => value), factor },
    false,
  );
  const parameters = own.parameters.map((parameter, j) => {
    const { interval } = entries[j][1];
    return {
      ...parameter,
      pivot: interval && (() => ({ ends: [interval.low, interval.high] as Range, method: interval.method })),
    };
  });
  const degrees = Math.min(...entries.map(([, { se, degreesOfFreedom = Infinity }]) => (se ? degreesOfFreedom : 0)));
  const inference = infer({ ...own, parameters, degrees, measured: undefined }, { names: [], quantities }, settings);
  if (isRefusal(inference)) return inference;
  const derived = Object.entries(inference.fit.estimates).filter(([name]) => inference.formulas.has(name));
  return {
    ...fit,
    estimates: { ...fit.estimates, ...Object.fromEntries(derived) },
    notes: [...fit.notes, ...inference.notes],
    state: inference,
  };
}
