import { pairs } from 'd3-array';
import { derivative } from '../../formula/derivative';
import { evaluate, mentions, type Expression } from '../../formula/expression';
import { parseFormula, refuseFormula } from '../../formula/parse';
import { isRefusal, refuse, type Estimate, type Interval, type Refusal } from '../../protocol/result';
import { listed } from '../../protocol/words';
import { spaced } from '../plots/curve';
import { propagated } from './covariance';
import type { Errors } from './errors';
import { byName, type CurveOptions } from './options';
import { withConstants, type Problem } from './problem';

/** The formulas of the derived quantities by name: the preset's, then the user's. */
export function derivedFormulas(
  { curve }: Problem,
  options: CurveOptions,
  valueOf: (name: string) => number,
): Map<string, Expression> | Refusal {
  const formulas = new Map<string, Expression>();
  for (const [name, text] of new Map([...byName(curve.preset?.derived?.(valueOf)), ...byName(options.derived)])) {
    if (curve.parameters.includes(name)) {
      return refuse('option', `The derived quantity “${name}” needs a name that is not a parameter’s.`);
    }
    const formula = checked(text, `The formula for “${name}”`, curve.parameters);
    // A position would point into the curve's formula, where the mistake is not.
    if (isRefusal(formula)) return refuse('option', formula.reason.message);
    formulas.set(name, formula);
  }
  return formulas;
}

/**
 * The error is √(∇gᵀ C ∇g). A steady function of one parameter takes over that parameter's interval, since a
 * profile interval follows any such change of variable; otherwise the interval comes from the error.
 */
export function derivedEstimate(
  formula: Expression,
  { shape, curve }: Problem,
  options: CurveOptions,
  estimates: Estimate[],
  { scaled, quantile }: Errors,
): Estimate {
  const { parameters } = shape;
  const expression = withConstants(formula, options, curve.parameters);
  const valueOf = (name: string): number => estimates[parameters.indexOf(name)].value;
  const value = evaluate(expression, valueOf);
  const sources = estimates.filter((_, j) => mentions(expression, [parameters[j]]));
  if (sources.length === 0 || !Number.isFinite(value)) return { value };

  const gradient = parameters.map((name) => evaluate(derivative(expression, name), valueOf));
  const se = scaled && sources.every((source) => source.se !== undefined) ? propagated(scaled, gradient) : undefined;
  const inherited = sources.length === 1 ? mapped((at) => evaluate(expression, () => at), sources[0]) : undefined;
  const interval =
    inherited ??
    (se === undefined
      ? undefined
      : { low: value - quantile * se, high: value + quantile * se, level: options.level, method: 'propagated error' });
  return { value, ...(se !== undefined && { se }), ...(interval && { interval }) };
}

function checked(text: string, subject: string, parameters: string[]): Expression | Refusal {
  const formula = parseFormula(text, subject);
  if (isRefusal(formula)) return formula;
  const stray = formula.names.find(({ text: name }) => name !== 'pi' && !parameters.includes(name));
  if (!stray) return formula.expression;
  return refuseFormula(
    text,
    stray.position,
    `“${stray.text}” is not one of the parameters, ${listed(parameters)}.`,
    subject,
  );
}

/** The image of an interval, if the function only rises or only falls across it. */
function mapped(f: (value: number) => number, { value, interval }: Estimate): Interval | undefined {
  if (!interval) return undefined;
  const { low = -Infinity, high = Infinity } = interval;
  const known = spaced([low > -Infinity ? low : value, high < Infinity ? high : value], 33).map(f);
  const steps = pairs(known, (before, after) => after - before);
  if (!steps.every((step) => step > 0) && !steps.every((step) => step < 0)) return undefined;
  const ends = steps[0] > 0 ? [f(low), f(high)] : [f(high), f(low)];
  return ends[0] <= f(value) && f(value) <= ends[1] ? { ...interval, low: ends[0], high: ends[1] } : undefined;
}
