import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TextTable } from '../../report/tables';
import { grouped } from '../../protocol/words';

const ROWS_AT_FIRST = 14;

interface GridProps {
  table: TextTable;
  label: string;
  class?: string;
  /** Makes the first `count` rows a choice. */
  pick?: { index: number; count: number; onPick: (index: number) => void };
}

export function Grid({ table: { head, rows }, label, pick, ...attributes }: GridProps): JSX.Element | null {
  const [most, setMost] = useState(ROWS_AT_FIRST);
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
          Show more of the {grouped(rows.length)} rows
        </button>
      )}
    </div>
  );
}
