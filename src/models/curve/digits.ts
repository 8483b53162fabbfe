import { range } from 'd3-array';
import { constant, subtract } from '../../formula/algebra';
import { evaluate } from '../../formula/expression';
import type { Estimation } from '../../inference/estimation';
import type { Inference, Questions } from '../../inference/infer';
import { constantQuantity, formulaQuantity, parameterQuantities, type Quantities } from '../../inference/quantity';
import { byName, wantsPosterior } from '../../inference/settings';
import { meansOf } from '../../likelihood/regression';
import { mapRecord } from '../../protocol/records';
import type { Fit, Note } from '../../protocol/result';
import { listed } from '../../protocol/words';
import { asShown, brief } from '../../report/round';
import { thinned } from './search/sample';
import type { Examined, Scatter } from './scatter';
import { periodsOf } from './labelling';
import type { CurveOptions } from './options';

export interface Reported extends Pick<Questions, 'quantities'>, Pick<Fit, 'statistics'> {
  notesOn: (inference: Inference) => Note[];
}

/** In standard deviations of one point: a miss of the curve that would show, and one that would not. */
const [VISIBLE, INVISIBLE] = [0.5, 0.05];

/**
 * Gives the parameters at x = 0 wherever doubles there still reproduce the curve, and else says where the origin is.
 * Also says how many digits it takes, where the rounded values would not do.
 */
export function reportedAtZero(
  fit: Examined & Scatter,
  { parameters, optimum }: Estimation,
  options: CurveOptions,
): Reported {
  const { problem, dispersion } = fit;
  const { curve, origin, noise } = problem;
  const rows = thinned(fit.rows, 24);
  const means = meansOf(problem.shape, rows, noise)(fit.optimum.theta);
  const stated = byName({ ...mapRecord(options.given ?? {}, ({ value }) => value), ...options.fixed });
  /** The largest gap between the fitted curve and a formula at other values, in standard deviations of one point. */
  const missOf = (expression: typeof curve.expression, values: Map<string, number>): number => {
    const misses = means.map((_, row) => {
      const mean =
        evaluate(
          expression,
          (name) => values.get(name) ?? rows.frame.columns.get(name)?.[row] ?? stated.get(name) ?? Math.PI,
        ) * (rows.exposure?.[row] ?? 1);
      return (
        Math.abs(mean - means[row]) /
        (Math.sqrt(dispersion * noise.variance(means[row], rows, row)) + 1e-7 * Math.abs(means[row]) || 1)
      );
    });
    return Math.max(...misses);
  };

  const periods = origin ? periodsOf(problem, optimum.theta) : new Map<number, number>();
  const moved = (known: Quantities): Quantities =>
    new Map(
      [...(origin?.atZero ?? [])].map(([name, formula]) => {
        const period = periods.get(parameters.findIndex((each) => each.name === name));
        const turns = period ? Math.round(formulaQuantity(formula, known).value(optimum.theta) / period) * period : 0;
        return [name, formulaQuantity(subtract(formula, constant(turns)), known)];
      }),
    );
  const known = parameterQuantities(parameters);
  for (const [name, value] of stated) if (!known.has(name)) known.set(name, constantQuantity(value));
  const valuesAtZero = new Map([...known, ...moved(known)].map(([name, { value }]) => [name, value(optimum.theta)]));
  // Squares of the values must fit in a double too, for their covariance.
  const isHeld =
    !origin ||
    (missOf(curve.expression, valuesAtZero) < INVISIBLE &&
      [...origin.atZero.keys()].every((name) => Math.abs(Math.log10(Math.abs(valuesAtZero.get(name) || 1))) < 290));

  const notesOn = ({ fit: { estimates } }: Inference): Note[] => {
    const names = curve.parameters.filter((name) => estimates[name]?.se);
    const missWith = (round: (name: string) => number): number =>
      missOf(
        isHeld ? curve.expression : (origin ?? curve).expression,
        new Map(curve.parameters.map((name) => [name, names.includes(name) ? round(name) : estimates[name].value])),
      );
    const needsMore =
      !wantsPosterior(options) &&
      missWith((name) => asShown(estimates[name])) > VISIBLE &&
      missWith((name) => estimates[name].value) < INVISIBLE;
    const digits = needsMore
      ? range(3, 18).find((count) => missWith((name) => Number(estimates[name].value.toPrecision(count))) < INVISIBLE)
      : undefined;
    const exact = names.map((name) => `${name} = ${brief(estimates[name].value, digits)}`).join(', ');
    const x = rows.abscissa?.name;
    const [subject, at] = [listed([...(origin?.atZero.keys() ?? [])]), brief(origin?.at ?? 0, 15)];
    const elsewhere = `For ${subject}, ${x} counts from ${at}. At ${x} = 0 no number could hold the result.`;
    const cancelling = `The rounded values do not reproduce the curve, as their errors cancel. To draw it, use ${exact}.`;
    return [
      ...(isHeld ? [] : [{ code: 'origin', message: elsewhere }]),
      ...(digits ? [{ code: 'digits', message: cancelling }] : []),
    ];
  };
  return {
    quantities: origin && isHeld ? moved : undefined,
    statistics: origin && !isHeld ? { origin: origin.at } : {},
    notesOn,
  };
}
