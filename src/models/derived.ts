import { quantileFor } from '../inference/estimation';
import { infer, type Inference, type Questions } from '../inference/infer';
import { noEstimation, withInputs } from '../inference/inputs';
import { IDENTITY, type Transform } from '../inference/quantity';
import type { Settings } from '../inference/settings';
import { rootNear } from '../numeric/root';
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
  const degrees = Math.min(...entries.map(([, { se, degreesOfFreedom = Infinity }]) => (se ? degreesOfFreedom : 0)));
  const factor = entries.map(([, { se }], j) => entries.map((_, k) => (j === k ? se || 1 : 0)));
  const own = withInputs(
    noEstimation(),
    { names: entries.map(([name]) => name), values: entries.map(([, { value }]) => value), factor },
    false,
  );
  const parameters = own.parameters.map((parameter, j) => {
    const [, estimate] = entries[j];
    const { interval } = estimate;
    const transform = straightening(estimate, degrees);
    const ends = [interval?.low ?? NaN, interval?.high ?? NaN].map(transform.toCoordinate) as Range;
    return { ...parameter, transform, pivot: interval && (() => ({ ends, method: interval.method })) };
  });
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

/**
 * A coordinate in which a lopsided interval, such as that of an SD, reaches the usual number of errors to each side.
 * Each side is the Box–Cox curve (e^{bu} − 1)/b of u standard errors, so that value and error stay as they are.
 */
function straightening({ value, se, interval }: Estimate, degrees: number): Transform {
  const { low = NaN, high = NaN, level = NaN } = interval ?? {};
  if (!se || degrees === 0 || !(Math.abs(low + high - 2 * value) > 1e-3 * (high - low))) return IDENTITY;
  const z = quantileFor(level, degrees);
  const curve = (u: number, b: number): number => (b === 0 ? u : Math.expm1(b * u) / b);
  const [below, above] = [-z, z].map((u) =>
    rootNear((b) => curve(u, b) - ((u < 0 ? low : high) - value) / se, 0, 0.1 / z, 1e-10),
  );
  if (Number.isNaN(below + above)) return IDENTITY;
  const bendAt = (x: number): number => (x < value ? below : above);
  return {
    toValue: (at) => value + se * curve((at - value) / se, bendAt(at)),
    toCoordinate: (x) => (bendAt(x) === 0 ? x : value + (se * Math.log1p((bendAt(x) * (x - value)) / se)) / bendAt(x)),
    slope: (x) => 1 + (bendAt(x) * (x - value)) / se,
  };
}
