import type { JSX } from 'preact';
import type { PanelProps } from '../state';

/** Takes back a range of x, whether it was dragged or typed. */
export function ResetRange({ session: { options }, change }: PanelProps): JSX.Element | null {
  if (!options.range) return null;
  return (
    <button class="link" onClick={() => change({ options: { ...options, range: undefined } })}>
      Reset the range
    </button>
  );
}
