import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TextTable } from '../../report/tables';
import { grouped } from '../../protocol/words';

const ROWS_AT_FIRST = 14;

interface GridProps {
  table: TextTable;
  label: string;
  class?: string;
  /** How many rows show until more are asked for. */
  first?: number;
  /** Makes the first `count` rows a choice. */
  pick?: { index: number; count: number; onPick: (index: number) => void };
}

export function Grid({
  table: { head, rows },
  label,
  pick,
  first = ROWS_AT_FIRST,
  ...attributes
}: GridProps): JSX.Element | null {
  const [asked, setMost] = useState(0);
  const most = Math.max(asked, first, (pick?.index ?? 0) + 1);
  if (rows.length === 0) return null;
  const isPickable = (index: number): boolean => index < (pick?.count ?? 0);
  return (
    <div class="scrolls">
      <table {...attributes} aria-label={label}>
        <thead>
          <tr>{head.map((cell) => (cell ? <th scope="col">{cell}</th> : <td />))}</tr>
        </thead>
        <tbody>
          {rows.slice(0, most).map(([name, ...cells], index) => (
            <tr
              class={isPickable(index) ? (index === pick?.index ? 'picked' : 'pickable') : pick && 'total'}
              onClick={() => isPickable(index) && pick?.onPick(index)}
            >
              <th scope="row">
                {isPickable(index) ? (
                  <button class="link" aria-pressed={index === pick?.index}>
                    {name}
                  </button>
                ) : (
                  name
                )}
              </th>
              {cells.map((cell, column) => (
                <td class={head[column + 1] ? undefined : 'aside'}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > most && (
        <button class="link" onClick={() => setMost(10 * most)}>
          {rows.length > 10 * most ? 'Show more of the' : 'Show all'} {grouped(rows.length)} rows
        </button>
      )}
    </div>
  );
}
