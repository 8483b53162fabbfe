import { derivative } from '../formula/derivative';
import { namesIn, type Expression } from '../formula/expression';
import { typeset, typesetName } from '../formula/typeset';
import type { Inference } from '../inference/infer';
import { formulaQuantity } from '../inference/quantity';
import type { Step } from '../protocol/plot';
import { tex, texNumber } from '../report/tex';

export function written(expression: Expression): string {
  return typeset(expression, { name: typesetName, number: texNumber });
}

/** How a profile interval ends, or how a posterior is made. */
export function intervalStep({ estimator, posterior }: Inference): Step {
  if (!posterior)
    return {
      title: 'Interval for each parameter',
      tex: tex`\min_{\text{others}} (-2\ln L) \le -2\ln \hat L + ${estimator.quantile(estimator.estimation.degrees) ** 2}`,
    };
  const priors = [...posterior.priors].map(
    ([name, prior]) => tex`\\ ${typesetName(name)} \sim ${typesetName(prior?.text ?? 'flat')}`,
  );
  return {
    title: 'Posterior',
    tex: tex`\begin{gathered} p(\theta \mid \text{data}) \propto L(\theta)\, p(\theta) ${priors.join(' ')} \end{gathered}`,
  };
}

/** Each derived quantity with its result, and its error as the sum of what each name in it adds. */
export function derivedSteps(inference: Inference): Step[] {
  const { formulas, fit, quantities, estimator, posterior } = inference;
  return [...formulas].flatMap(([name, formula]) => {
    if (!Object.hasOwn(fit.estimates, name) || formula.kind === 'name') return [];
    const { value, se } = fit.estimates[name];
    const symbol = typesetName(name);
    const result = {
      title: `Derived: ${name}`,
      tex: tex`${symbol} = ${written(formula)} = ${se === undefined ? texNumber(value) : tex`${value} \pm ${se}`}`,
    };
    if (!se || posterior) return [result];

    const parts = [...namesIn(formula)].flatMap((each) => {
      const quantity = quantities.get(each);
      const error = quantity && estimator.propagate(quantity).se;
      const slope = formulaQuantity(derivative(formula, each), quantities).value(estimator.estimation.optimum.theta);
      return error ? [{ each: typesetName(each), error, slope }] : [];
    });
    const lines = parts.map(
      ({ each, error, slope }) =>
        tex`\Bigl|\frac{\partial ${symbol}}{\partial ${each}}\Bigr|\,\sigma_${each.startsWith('{') ? each : `{${each}}`} &= ${Math.abs(slope)} \cdot ${error} = ${Math.abs(slope * error)}`,
    );
    const shared = se ** 2 - parts.reduce((sum, { error, slope }) => sum + (slope * error) ** 2, 0);
    const covariance =
      Math.abs(shared) > 1e-6 * se ** 2
        ? tex` ${shared < 0 ? '-' : '+'} \underbrace{${Math.abs(shared)}}_{\text{covariance}}`
        : '';
    const total = tex`\sigma_{${symbol}} &= \sqrt{${parts.map(({ error, slope }) => tex`${Math.abs(slope * error)}^2`).join(' + ')}${covariance}} \\ &= ${se}`;
    return [
      result,
      {
        title: `Error of ${name}`,
        tex: tex`\begin{aligned} ${[...lines, ...(parts.length > 1 ? [total] : [])].join(String.raw` \\[4pt] `)} \end{aligned}`,
      },
    ];
  });
}
