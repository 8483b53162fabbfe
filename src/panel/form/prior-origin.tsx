import type { JSX } from 'preact';
import { plain } from '../../report/round';
import { originOf, priorsByGroup } from '../../protocol/session';
import { tell } from '../host';
import { Grid } from '../results/grid';
import type { PanelProps } from '../state';

/** Says where the prior came from, where it was not typed for this data. */
export function PriorOrigin({ session: { carried, typedFor }, model }: PanelProps): JSX.Element | null {
  const drop = (
    <button class="link" onClick={() => tell({ type: 'drop-prior' })}>
      Drop this prior
    </button>
  );
  if (!carried)
    return typedFor ? (
      <p class="note remark">
        The prior is kept from {typedFor}. {drop}
      </p>
    ) : null;

  const groups = [...priorsByGroup(carried)];
  const options = model.options.filter(({ name }) => groups.some(([, values]) => name in values));
  const table = {
    head: ['Group', ...options.map(({ label }) => label)],
    rows: groups.map(([group, values]) => [
      group,
      ...options.map(({ name }) => (name in values ? plain(values[name], 4) : '')),
    ]),
  };
  return (
    <section class="prior" aria-label="Carried prior">
      <div class="form">
        <p>
          <strong>Carried prior:</strong> {originOf(carried)}.
        </p>
        {drop}
      </div>
      <Grid table={table} label="Priors by group" />
      {groups.length > 0 && <p class="remark">Any other group takes the prior in the form above.</p>}
    </section>
  );
}
