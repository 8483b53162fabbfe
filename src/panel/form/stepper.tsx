import type { JSX } from 'preact';
import { plain } from '../../report/round';
import { tell } from '../host';
import type { PanelProps } from '../state';

/** Takes a Bayesian update one observation at a time, and on to the next batch of data. */
export function Stepper({ session, analysis, change }: PanelProps): JSX.Element | null {
  const { steps, nextPrior } = analysis;
  const wanted = session.options.first as number | undefined;
  // A step can be refused, as a first observation without a prior is, and the way on and back must stay.
  if (!nextPrior && wanted === undefined) return null;
  const count = steps?.count ?? 0;
  const first = wanted && Math.min(wanted, steps?.count ?? wanted);
  const stepTo = (next: number | undefined): void => change({ options: { ...session.options, first: next } });
  return (
    <div class="form" role="group" aria-label="Updates">
      {count > 1 && first !== undefined && (
        <button
          aria-label="Previous observation"
          aria-disabled={first === 1}
          onClick={() => stepTo(Math.max(first - 1, 1))}
        >
          ‹ Back
        </button>
      )}
      {count > 1 && (
        <button
          aria-label={first === undefined ? undefined : 'Next observation'}
          aria-disabled={first === count}
          onClick={() => stepTo(Math.min((first ?? 0) + 1, count))}
        >
          {first === undefined ? 'Step through the observations' : 'Next ›'}
        </button>
      )}
      {first === undefined ? (
        <button onClick={() => tell({ type: 'carry-prior' })}>Use posterior as next prior</button>
      ) : (
        <>
          <span role="status">
            {steps ? `${first} of ${count} used` : `The first ${first}`}
            {steps?.latest !== undefined && `, the latest being ${plain(steps.latest, 10)}`}
          </span>
          <button class="link" onClick={() => stepTo(undefined)}>
            Use all
          </button>
        </>
      )}
    </div>
  );
}
