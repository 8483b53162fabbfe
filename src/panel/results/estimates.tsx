import { Fragment, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Fit } from '../../protocol/result';
import { estimatesTable, type Subject } from '../../report/tables';
import { RowSettings, settingsInForce } from '../form/row-settings';
import type { PanelProps } from '../state';

const ROWS_AT_FIRST = 40;

/** The estimates, each with its own settings behind its row. */
export function Estimates({ subject, fit, ...props }: PanelProps & { subject: Subject; fit: Fit }): JSX.Element | null {
  const [open, setOpen] = useState<string>();
  const [most, setMost] = useState(ROWS_AT_FIRST);
  const { head, rows, names, remarks } = estimatesTable(subject, fit);
  if (rows.length === 0) return null;
  const hasSettings = props.model.options.some(({ place }) => place === 'estimate');
  return (
    <div aria-live="polite">
      <table class="estimates whole" aria-label="Estimates">
        <thead>
          <tr>
            {head.map((cell) => (cell ? <th scope="col">{cell}</th> : <td />))}
            {hasSettings && <td />}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, most).map(([label, ...cells], i) => {
            const [name, isOpen] = [names[i], names[i] === open];
            const remark = [remarks[i], !isOpen && settingsInForce(props, name)].filter(Boolean).join(' ');
            return (
              <Fragment key={name}>
                <tr>
                  <th scope="row">{label}</th>
                  {cells.map((cell, column) => (
                    <td class={head[column + 1] ? undefined : 'aside'}>{cell}</td>
                  ))}
                  {hasSettings && (
                    <td class="more">
                      <button
                        class="link"
                        aria-label={`Settings of ${label}`}
                        aria-expanded={isOpen}
                        title="Fix, bound, give a prior, compare with an expected value, use as an input"
                        onClick={() => setOpen(isOpen ? undefined : name)}
                      >
                        ⋯
                      </button>
                    </td>
                  )}
                </tr>
                {(remark || isOpen) && (
                  <tr class="below">
                    <td colSpan={head.length + 1}>
                      {remark && <p class="aside">{remark}</p>}
                      {isOpen && <RowSettings {...props} name={name} fit={fit} />}
                    </td>
                  </tr>
                )}
              </Fragment>
            );
          })}
        </tbody>
      </table>
      {rows.length > most && (
        <button class="link" onClick={() => setMost(rows.length)}>
          Show all {rows.length} rows
        </button>
      )}
    </div>
  );
}
