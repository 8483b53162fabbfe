import { INFERRED } from '../../inference/infer';
import type { Quantity } from '../../protocol/declaration';
import { FAMILIES } from '../../distributions';
import { capitalised } from '../../protocol/words';

const OF_FAMILIES: Record<string, Quantity> = {
  weight: { label: 'Weight' },
  mean: { label: 'Mean', unitPower: 1 },
  sd: { label: 'SD', unitPower: 1 },
  meanLog: { label: 'Mean of ln x' },
  sdLog: { label: 'SD of ln x' },
  rate: { label: 'Rate', unitPower: -1 },
  shape: { label: 'Shape' },
  scale: { label: 'Scale', unitPower: 1 },
  location: { label: 'Location', unitPower: 1 },
  degreesOfFreedom: { label: 'Degrees of freedom' },
  beta: { label: 'Beta' },
  alpha: { label: 'Alpha' },
  size: { label: 'Size' },
};

export const QUANTITIES: Record<string, Quantity> = {
  ...Object.fromEntries(FAMILIES.map(({ id, name }) => [id, { label: capitalised(name) }])),
  typed: { label: 'Typed density' },
  decay: { label: 'Decay on a background' },
  peak: { label: 'Peak on a background' },
  ...OF_FAMILIES,
  ...Object.fromEntries(
    [1, 2, 3].flatMap((k) =>
      Object.entries(OF_FAMILIES).map(([name, quantity]) => [
        name + k,
        { ...quantity, label: `${quantity.label} ${k}` },
      ]),
    ),
  ),
  share: { label: "Signal's share" },
  signal: { label: 'Signal events' },
  probabilityAbove: { label: 'P(X > {above})' },
  expectedValue: { label: 'Mean of the fit', unitPower: 1, isUsual: true },
  percentile: { label: 'p{percentile} of the fit', unitPower: 1 },
  largestGap: { label: 'Largest gap between the CDFs' },
  ...INFERRED,
  logLikelihood: { label: 'Log-likelihood' },
  aic: { label: 'AIC' },
  bic: { label: 'BIC' },
  aicAboveBest: { label: 'ΔAIC', format: { places: 1 }, ranks: 'ΔAIC' },
  akaikeWeight: { label: 'Akaike weight', format: { places: 3 }, ranks: 'Akaike weight' },
  pValue: { label: 'Fit test p-value', format: 'probability', headline: true, ranks: 'Fit test p' },
};

export function labelOf(name: string): string {
  return QUANTITIES[name]?.label ?? name;
}
