import type { ComponentChildren, JSX } from 'preact';
import { printOption } from '../../report/option-text';
import type { Fix, Note } from '../../protocol/result';
import { UseEditor } from '../form/controls';
import type { PanelProps } from '../state';
import { LinkedText } from './line-link';

export function Notes({ notes, ...props }: PanelProps & { notes: Note[] }): JSX.Element {
  return (
    <>
      {notes.map((note) => (
        <Notice {...props} note={note} kind={note.warning ? 'warning' : 'remark'} />
      ))}
    </>
  );
}

/** Why there is no result, with its ways on. A question that only waits for an answer does not look like an error. */
export function RefusalNotice({ reason, ...props }: PanelProps & { reason: Note }): JSX.Element {
  const { session, analysis, model } = props;
  const isQuestion = ['missing-option', 'which-column', 'cancelled'].includes(reason.code);
  const offers = model.options.flatMap(({ name }): [string, unknown][] => {
    const offer = analysis.hints[name]?.offer;
    return offer !== undefined && session.options[name] === undefined ? [[name, offer]] : [];
  });
  const fromSample = { label: "Start from the sample's values", options: Object.fromEntries(offers) };
  const note =
    reason.code === 'missing-option' && offers.length > 0 && !reason.fixes
      ? { ...reason, fixes: [fromSample] }
      : reason;
  const formula = printOption(session.options.formula);
  return (
    <div role="alert">
      <Notice {...props} note={note} kind={isQuestion ? 'question' : 'error'}>
        {reason.code === 'source-lost' && <UseEditor />}
        {reason.position !== undefined && formula && (
          <code>
            {formula.slice(0, reason.position - 1)}
            <mark>{formula[reason.position - 1] ?? ' '}</mark>
            {formula.slice(reason.position)}
          </code>
        )}
      </Notice>
    </div>
  );
}

interface NoticeProps extends PanelProps {
  note: Note;
  kind: 'remark' | 'warning' | 'question' | 'error';
  children?: ComponentChildren;
}

function Notice({ session, analysis, change, note, kind, children }: NoticeProps): JSX.Element {
  const apply = ({ model, format, columns, options }: Fix): void =>
    change({
      ...(model && { model }),
      ...(format && { format: { ...session.format, ...format } }),
      ...(columns && { columns: { ...analysis.chosen, ...columns } }),
      ...(options && { options: { ...session.options, ...options }, view: {} }),
    });
  const buttons = note.fixes?.map((fix) => (
    <button class={kind === 'remark' ? 'link' : 'primary'} onClick={() => apply(fix)}>
      {fix.label}
    </button>
  ));
  return (
    <div class={`note ${kind}`}>
      <p>
        {kind === 'warning' && (
          <span role="img" aria-label="Warning:">
            ⚠{' '}
          </span>
        )}
        {note.line === undefined ? note.message : <LinkedText text={note.message} />} {kind === 'remark' && buttons}
      </p>
      {children}
      {kind !== 'remark' && buttons && <div class="form">{buttons}</div>}
    </div>
  );
}
