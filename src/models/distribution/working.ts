import type { Step } from '../../protocol/plot';
import type { FittedGroup } from '../model';
import { tex } from '../../report/tex';
import { derivedSteps, intervalStep } from '../working';
import type { DistributionState } from './infer';
import type { DistributionOptions } from './options';
import { labelOf } from './labels';

export function distributionWorking({
  options,
  fit,
  state,
}: FittedGroup<DistributionOptions, DistributionState>): Step[] {
  const { id, parameters, formula } = state.family;
  const { logLikelihood, aic, akaikeWeight } = fit.statistics;
  const { probabilityAbove, percentile } = fit.estimates;
  const best = parameters.map(
    ({ name, symbol }) =>
      tex`\hat{${symbol}} = ${state.inference.quantities.get(name)?.value(state.inference.estimator.estimation.optimum.theta) ?? NaN}`,
  );
  const { censored, isRounded, window } = state.data;
  const own = censored || (isRounded && state.family.support !== 'counts') ? 'P_i' : 'f(x_i)';
  const contribution = window && !state.family.domain ? tex`\frac{${own}}{P(\text{window})}` : own;
  const steps: Step[] = [
    { title: `${labelOf(id)} distribution`, tex: formula },
    ...(own === 'P_i'
      ? [
          {
            title: 'A value that is exact, or only known to lie between two ends',
            tex: tex`P_i = f(x_i) \quad\text{or}\quad P_i = F(b_i) - F(a_i)`,
          },
        ]
      : []),
    {
      title: 'Maximum of the likelihood',
      tex: tex`\begin{gathered} ${best.join(',\\quad ')} \\ \ln \hat L = \sum_i \ln ${contribution} = ${logLikelihood} \end{gathered}`,
    },
    intervalStep(state.inference),
    {
      title: "Akaike's criterion",
      tex: tex`\mathrm{AIC} = 2 \cdot ${state.estimation.parameters.length} - 2 \cdot ${logLikelihood} = ${aic}`,
    },
  ];
  if (akaikeWeight !== undefined) {
    const weight = tex`w = \frac{e^{-\mathrm{AIC}/2}}{\sum_j e^{-\mathrm{AIC}_j/2}} = ${akaikeWeight}`;
    steps.push({ title: 'Akaike weight', tex: weight });
  }
  if (probabilityAbove && options.above !== undefined) {
    const probability = tex`P(X > ${options.above}) = 1 - F(${options.above}) = ${probabilityAbove.value}`;
    steps.push({ title: 'Probability above the threshold', tex: probability });
  }
  if (percentile && options.percentile !== undefined) {
    steps.push({ title: 'Percentile', tex: tex`F^{-1}(${options.percentile / 100}) = ${percentile.value}` });
  }
  return [...steps, ...derivedSteps(state.inference)];
}
