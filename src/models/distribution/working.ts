import type { Step } from '../../protocol/plot';
import type { FittedGroup } from '../model';
import { tex } from '../../report/tex';
import { derivedSteps, intervalStep } from '../working';
import type { DistributionOptions, DistributionState } from './fit';
import { labelOf } from './labels';

export function distributionWorking({
  options,
  fit,
  state,
}: FittedGroup<DistributionOptions, DistributionState>): Step[] {
  const { id, parameters, formula } = state.family;
  const { logLikelihood, aic, akaikeWeight } = fit.statistics;
  const { probabilityAbove, percentile } = fit.estimates;
  const best = parameters.map(({ name, symbol }) => tex`\hat{${symbol}} = ${state.inference.estimates[name].value}`);
  const steps: Step[] = [
    { title: `${labelOf(id)} distribution`, tex: formula },
    {
      title: 'Maximum of the likelihood',
      tex: tex`\begin{gathered} ${best.join(',\\quad ')} \\ \ln \hat L = \sum_i \ln f(x_i) = ${logLikelihood} \end{gathered}`,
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
