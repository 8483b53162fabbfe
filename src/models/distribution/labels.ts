import { MATRIX_QUANTITIES } from '../../inference/infer';
import type { Quantity } from '../../protocol/declaration';
import { FAMILIES } from '../../distributions';

export const QUANTITIES: Record<string, Quantity> = {
  ...Object.fromEntries(FAMILIES.map(({ id, name }) => [id, { label: capitalised(name) }])),
  mean: { label: 'Mean', unitPower: 1 },
  sd: { label: 'SD', unitPower: 1 },
  meanLog: { label: 'Mean of ln x' },
  sdLog: { label: 'SD of ln x' },
  rate: { label: 'Rate', unitPower: -1 },
  shape: { label: 'Shape' },
  scale: { label: 'Scale', unitPower: 1 },
  location: { label: 'Location', unitPower: 1 },
  degreesOfFreedom: { label: 'Degrees of freedom' },
  // The beta family and its second parameter share one name, and so the label above.
  alpha: { label: 'Alpha' },
  size: { label: 'Size' },
  probabilityAbove: { label: 'P(X > a)' },
  expectedValue: { label: 'Mean', unitPower: 1 },
  percentile: { label: 'Percentile', unitPower: 1 },
  largestGap: { label: 'Largest gap between the CDFs' },
  ...MATRIX_QUANTITIES,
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

export function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
