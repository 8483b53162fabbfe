import type { JSX } from 'preact';
import { counted, rounded } from '../../report/round';
import { baselineTable } from '../../report/comparisons';
import type { Analysis, PinnedSample } from '../../protocol/analysis';
import { tell } from '../host';
import { Grid } from './grid';

/** Pins the sample, or compares it with the one that is pinned. */
export function Baseline({
  analysis: { sample, versus },
  baseline,
}: {
  analysis: Analysis;
  baseline?: PinnedSample;
}): JSX.Element | null {
  if (!sample) return null;
  const pin = (label: string, pinned: boolean): JSX.Element => (
    <button class="link" onClick={() => tell({ type: 'pin', pinned })}>
      {label}
    </button>
  );
  if (!baseline) return pin('Pin as baseline', true);

  const { label, n, mean, sd = 0, unit = '', dependence } = baseline;
  return (
    <section class="baseline wide" aria-label="Baseline">
      <p>
        <strong>Baseline</strong> {label}: {counted(n, 'value')}, mean{' '}
        {rounded({ value: mean, se: sd * Math.sqrt((dependence?.inflation ?? 1) / n) }).estimate} {unit}
      </p>
      {!versus && <p class="remark">Analyse another sample to compare it with this one.</p>}
      {versus &&
        ('message' in versus ? (
          <p class="remark">{versus.message}</p>
        ) : (
          <Grid table={baselineTable(versus, sample.unit)} label="Against the baseline" class="estimates" />
        ))}
      <div class="form">
        {versus && pin('Pin this sample instead', true)}
        {pin('Unpin', false)}
      </div>
    </section>
  );
}
