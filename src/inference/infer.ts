import { mean } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import { namesIn, type Expression } from '../formula/expression';
import { parseFormula } from '../formula/parse';
import { dot } from '../numeric/vector';
import type { Declaration } from '../protocol/declaration';
import { mapRecord } from '../protocol/records';
import { isRefusal, refuse, type Estimate, type Fit, type Note, type Refusal } from '../protocol/result';
import { brief } from '../report/round';
import { Estimator, type Propagated } from './estimate';
import { withCoarseTerm, type Estimation } from './estimation';
import { inputsOf, withInputs } from './inputs';
import { isInConflict, posteriorOf, SCATTER, summarise, valuesOver, type Posterior } from './posterior';
import {
  addDerived,
  constantQuantity,
  formulaQuantity,
  parameterQuantities,
  parseQuantity,
  type Quantities,
  type Quantity,
} from './quantity';
import { byName, wantsPosterior, type Settings } from './settings';
import { doubtsAbout } from './verdict';

/** Labels for what `infer` adds to a fit. */
export const INFERRED: Declaration['quantities'] = {
  covariance: { label: 'Covariance' },
  correlation: { label: 'Correlation', format: { places: 3 } },
  probability: { label: 'Probability that {probability}', format: 'probability', headline: true },
  effectiveDraws: { label: 'Effective draws', format: { places: 0 } },
  rHat: { label: 'Split R̂', format: { places: 3 } },
};

/** What a model wants to be told. */
export interface Questions {
  /** The names of its parameters, fixed ones included, in the order of the result. */
  names: string[];
  /** Quantities of its own. One with a parameter's name is reported in its place. */
  quantities?: (known: Quantities) => Quantities;
  /** Its usual derived quantities, which come before the user's. */
  derived?: (valueOf: (name: string) => number) => Record<string, string>;
  onProgress?: (done: number) => void;
}

/** The answers, with what plots and working need to go on from them. */
export interface Inference {
  /** The parts of the fit that follow from the likelihood alone. */
  fit: Pick<Fit, 'statistics' | 'matrices' | 'matrixNames' | 'parameters' | 'intervals' | 'draws'> & {
    estimates: Record<string, Propagated>;
  };
  notes: Note[];
  /** Why the fit may not be trusted, one sentence or two for each reason. */
  doubts: () => string[];
  estimator: Estimator;
  posterior?: Posterior;
  quantities: Quantities;
  formulas: Map<string, Expression>;
  /** Of any further quantity. One that is `noisy` sees a standard normal error as one more coordinate at the end. */
  estimate: (quantity: Quantity, isNoisy?: boolean) => Estimate;
}

/** How many rows stand in for many while a profile is traced. */
export const FEW_ROWS = 2000;
/** The same where derivatives come from differences, which take many more passes. */
const FEW_NODES = 400;

/** Estimates a likelihood's parameters and all that is derived from them: at its maximum, or from its posterior. */
export function infer(maximum: Estimation, questions: Questions, settings: Settings): Inference | Refusal {
  const { names, onProgress } = questions;
  const hasInputs = maximum.parameters.some(({ isInput }) => isInput);
  const estimation = !hasInputs && namesAnInput(settings) ? withInputs(maximum, inputsOf(settings)) : maximum;
  const quantities = parameterQuantities(estimation.parameters);
  for (const [name, value] of byName(settings.fixed)) quantities.set(name, constantQuantity(value));
  const own = questions.quantities?.(quantities) ?? new Map<string, never>();
  for (const [name, { value, error }] of byName(settings.given)) {
    const isMeasured = maximum.parameters.some((each) => each.name === name && each.isInput);
    if (!isMeasured && (own.has(name) || maximum.parameters.some((each) => each.name === name)))
      return refuse('option', `The input “${name}” needs a name that no estimate has.`);
    if (error === 0 || !quantities.has(name)) quantities.set(name, constantQuantity(value));
  }
  for (const [name, quantity] of own) quantities.set(name, quantity);

  const posterior = wantsPosterior(settings)
    ? posteriorOf(estimation, quantities, names, settings, onProgress)
    : undefined;
  if (isRefusal(posterior)) return posterior;
  if (posterior?.scatter) quantities.set(SCATTER, posterior.scatter);
  const usual = questions.derived?.(
    (name) => quantities.get(name)?.value(posterior?.centre ?? estimation.optimum.theta) ?? NaN,
  );
  const formulas = addDerived(quantities, { ...usual, ...settings.derived });
  if (isRefusal(formulas)) return formulas;
  const condition = settings.probability?.trim() ? parseCondition(settings.probability, quantities) : undefined;
  if (isRefusal(condition)) return condition;

  const estimator = new Estimator(
    withCoarseTerm(estimation, estimation.term.linearise ? FEW_ROWS : FEW_NODES, 0.01),
    settings.level,
  );
  const estimate = posterior ? fromDraws(posterior, estimator) : atMaximum(estimator);
  const parameters = posterior?.scatter ? [...names, SCATTER] : names;
  const quantityOf = (name: string): Quantity => quantities.get(name) ?? constantQuantity(NaN);
  const reported = [...new Set([...parameters, ...own.keys(), ...formulas.keys()])];
  const entries = reported.map((name, i): [string, Propagated] => {
    if (!posterior) onProgress?.((i + 1) / (reported.length + 1));
    return [name, estimate(quantityOf(name))];
  });
  const isUndefined = ([name, { value }]: (typeof entries)[number]): boolean =>
    formulas.has(name) && !Number.isFinite(value);
  const where = posterior?.converged ? 'on all of the posterior' : 'at the fitted values';
  const notes = entries.filter(isUndefined).map(([name]): Note => ({
    code: 'derived',
    message: `${name} is left out: its formula has no value ${where}.`,
    warning: Object.hasOwn(settings.derived ?? {}, name) || undefined,
  }));
  for (const [name, { se, interval }] of entries)
    if (interval && se === undefined && Object.hasOwn(settings.derived ?? {}, name))
      notes.push({ code: 'no-error', message: `No ± error describes ${name} here. Quote its interval.` });
  const estimates = Object.fromEntries(entries.filter((entry) => !isUndefined(entry)));
  const fit = {
    estimates,
    statistics: {},
    parameters,
    ...matricesOf(entries.filter(([name]) => parameters.includes(name))),
  };
  const inference = { fit, notes, estimator, quantities, formulas, estimate };
  // Doubts take every parameter's interval, which a model that gives no verdict can do without.
  if (!posterior) return { ...inference, doubts: () => doubtsAbout(estimator) };

  const { draws, effectiveDraws, rHat, fault } = posterior;
  const statistics = {
    ...(condition && !fault && { probability: mean(valuesOver(formulaQuantity(condition, quantities), draws)) }),
    effectiveDraws,
    rHat,
  };
  const table =
    settings.draws && !fault ? mapRecord(estimates, (_, name) => valuesOver(quantityOf(name), draws)) : undefined;
  const doubts = fault
    ? [`${fault} These values maximise the likelihood, and have no intervals.`]
    : conflictsOf(posterior, estimator, quantities);
  return {
    ...inference,
    fit: { ...fit, statistics, intervals: 'credible', draws: table },
    posterior,
    doubts: () => doubts,
  };
}

export function parseCondition(text: string, known: Quantities): Expression | Refusal {
  const condition = parseQuantity(text, 'The condition', known, [], true);
  if (
    isRefusal(condition) ||
    /^(?:[<>]=?|and|or)$/.test(condition.kind) ||
    (condition.kind === 'call' && condition.name === 'not')
  )
    return condition;
  return refuse(
    'option',
    `A probability needs a condition with < or >, such as “${[...known.keys()][0]} > 1”, and “${text}” is none.`,
  );
}

function namesAnInput({ given, derived = {}, probability = '' }: Settings): boolean {
  const formulas = given
    ? [...Object.values(derived), probability].map((text) => parseFormula(text, '', text === probability))
    : [];
  return formulas.some(
    (formula) =>
      !isRefusal(formula) && [...namesIn(formula.expression)].some((name) => Object.hasOwn(given ?? {}, name)),
  );
}

function atMaximum(estimator: Estimator): Inference['estimate'] {
  const { estimation, level } = estimator;
  let noisy: Estimator | undefined;
  const noise = { names: [' noise'], values: [0], factor: [[1]] };
  return (quantity, isNoisy) =>
    (isNoisy ? (noisy ??= new Estimator(withInputs(estimation, noise, false), level)) : estimator).estimate(quantity);
}

/** An estimate's components are then its deviations in each draw, from which covariances follow in the same way. */
function fromDraws({ draws, fault, scatter }: Posterior, { estimation, level }: Estimator): Inference['estimate'] {
  const { optimum, dispersion } = estimation;
  const size = optimum.theta.length;
  return (quantity, isNoisy): Propagated => {
    if (fault) return { value: quantity.value(isNoisy ? [...optimum.theta, 0] : optimum.theta) };
    const normal = randomNormal.source(randomLcg(0.5))();
    const withNoise = (point: number[]): number[] => [
      ...point.slice(0, size),
      normal() * (scatter && dispersion ? scatter.value(point) / dispersion.scatter : 1),
    ];
    const values = valuesOver(quantity, isNoisy ? draws.map(withNoise) : draws);
    const summary = summarise(values, level);
    const root = Math.sqrt(values.length - 1);
    return { ...summary, components: values.map((value) => (value - summary.value) / root) };
  };
}

function conflictsOf({ priors }: Posterior, estimator: Estimator, quantities: Quantities): string[] {
  const { dispersion } = estimator.estimation;
  return [...priors].flatMap(([name, prior]) => {
    const isScatter = dispersion && quantities.get(name)?.uses[0] === estimator.estimation.parameters.length;
    const alone = isScatter
      ? { value: dispersion.scatter, se: dispersion.scatter / Math.sqrt(2 * dispersion.count) }
      : estimator.propagate(quantities.get(name) as Quantity);
    if (!prior || !isInConflict(prior, alone)) return [];
    return [
      `The prior and the data conflict: alone, the data puts ${name} at ${brief(alone.value, 3)} ± ${brief(alone.se ?? NaN, 2)}, far out in ${prior.text}.`,
    ];
  });
}

/** Among the parameters that have errors. */
function matricesOf(parameters: [string, Propagated][]): Pick<Fit, 'matrices' | 'matrixNames'> {
  const shown = parameters.flatMap(([name, { se, components }]) =>
    se && components ? [{ name, components, unit: components.map((part) => part / se) }] : [],
  );
  if (shown.length < 2) return {};
  const covariance = shown.map((a) => shown.map((b) => dot(a.components, b.components)));
  const correlation = shown.map((a) => shown.map((b) => (a === b ? 1 : dot(a.unit, b.unit))));
  return { matrices: { correlation, covariance }, matrixNames: shown.map(({ name }) => name) };
}
