import type { Expression } from '../formula/expression';
import { typeset, typesetName } from '../formula/typeset';
import type { Inference } from '../inference/infer';
import type { Step } from '../protocol/plot';
import { tex, texNumber } from '../report/tex';

export function written(expression: Expression, number: (value: number) => string = texNumber): string {
  return typeset(expression, { name: typesetName, number });
}

/** How a profile interval ends. */
export function intervalStep({ estimator }: Inference): Step {
  return {
    title: 'Interval for each parameter',
    tex: tex`\min_{\text{others}} (-2\ln L) \le -2\ln \hat L + ${estimator.quantile(estimator.estimation.degrees) ** 2}`,
  };
}

/** Each derived quantity, with its result. */
export function derivedSteps({ formulas, estimates }: Inference): Step[] {
  return [...formulas].flatMap(([name, formula]) => {
    if (!Object.hasOwn(estimates, name)) return [];
    const { value, se } = estimates[name];
    const result = se === undefined ? texNumber(value) : tex`${value} \pm ${se}`;
    return [{ title: `Derived: ${name}`, tex: tex`${typesetName(name)} = ${written(formula)} = ${result}` }];
  });
}
