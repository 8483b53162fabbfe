import { familyOf } from '../../distributions';
import { mixtureOf } from '../../distributions/mixture';
import { checkSettings } from '../../inference/settings';
import type { Summary } from '../../numeric/summary';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import { brief } from '../../report/round';
import type { Ranking } from '../model';
import { fitDensity } from './density';
import { inferFamily, type DistributionFit, type DistributionState } from './infer';
import { isUnfit, maximise } from './maximise';
import { dataOf, type SampleData } from './observations';
import type { DistributionOptions } from './options';
import { noteOnUnfit, rankFamilies } from './rank';

/** A typed density, the chosen family or a mixture of it, or else all families that admit the data, ranked by AIC. */
export function fitDistribution(
  summary: Summary,
  options: DistributionOptions,
  onProgress?: (done: number) => void,
): Ranking<DistributionState> | Refusal {
  const data = dataOf(summary, options);
  if (isRefusal(data)) return data;
  const { family, components = 1, density, preset, percentile = 50 } = options;
  const isTyped = Boolean(density?.trim() || preset);
  if (isTyped && components > 1)
    return refuse('option', 'A mixture is made of a family. For a typed density, write out its parts.', {
      fixes: [{ label: 'One component', options: { components: null } }],
    });
  const outcome = isTyped
    ? fitDensity(data, options, onProgress)
    : family || components > 1
      ? fitFamily(data, options, onProgress)
      : rankFamilies(data, options, onProgress);
  if (isRefusal(outcome)) return outcome;
  const { fits, notes } = 'fits' in outcome ? outcome : { fits: [outcome], notes: [] };
  const meant = Number(brief(100 * percentile));
  const question = {
    code: 'fraction',
    message: `Percentile ${percentile} is the value that only ${percentile}% lie below. Did you mean ${meant}?`,
    warning: true,
    fixes: [{ label: `Percentile ${meant}`, options: { percentile: meant } }],
  };
  return { fits, notes: [...(percentile < 1 ? [question] : []), ...notes, ...data.notes] };
}

function fitFamily(
  data: SampleData,
  options: DistributionOptions,
  onProgress?: (done: number) => void,
): DistributionFit | Refusal {
  const { family: id = 'normal', components = 1 } = options;
  const family = components > 1 ? mixtureOf(familyOf(id), components) : familyOf(id);
  const fault = checkSettings(
    options,
    family.parameters.map(({ name }) => name),
    `the ${family.name} distribution`,
  );
  if (fault) return fault;
  const fitted = maximise(family, data, options);
  if (!isUnfit(fitted)) return inferFamily(fitted, options, {}, onProgress);
  const fixes =
    components > 1 ? [{ label: 'One component fewer', options: { components: components - 1 } }] : undefined;
  return { status: 'refused', reason: { ...noteOnUnfit([fitted]), ...(fixes && { fixes }) } };
}
