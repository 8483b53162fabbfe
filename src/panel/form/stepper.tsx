import type { JSX } from 'preact';
import { plain } from '../../report/round';
import type { PanelProps } from '../state';

/** Takes a Bayesian update one observation at a time, and on to the next batch of data. */
export function Stepper({ session, analysis, change }: PanelProps): JSX.Element | null {
  const { steps, nextPrior } = analysis;
  if (!nextPrior) return null;
  const isRepeated =
    session.source.kind !== 'summary' && JSON.stringify(session.source) === JSON.stringify(session.priorFrom);
  const count = steps?.count ?? 0;
  const first = typeof session.options.first === 'number' ? Math.min(session.options.first, count) : undefined;
  const stepTo = (next: number | undefined): void => change({ options: { ...session.options, first: next } });
  // The same data must not count twice, so the new prior waits for more.
  const carryOn = (): void =>
    change({
      options: { ...session.options, ...nextPrior, first: undefined },
      source: { kind: 'summary', summary: {} },
      priorFrom: session.source,
      view: {},
    });
  return (
    <div class="form" role="group" aria-label="Updates">
      {isRepeated && (
        <p class="note warning wide">
          ⚠ The prior came from this same source. Data that is used twice makes the intervals too narrow.
        </p>
      )}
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
        <button onClick={carryOn}>Use posterior as next prior</button>
      ) : (
        <>
          <span role="status">
            {first} of {count} used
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
