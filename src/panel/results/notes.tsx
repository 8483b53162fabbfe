import type { ComponentChildren, JSX } from 'preact';
import type { Format } from '../../protocol/request';
import { withFix, type Fix, type Note } from '../../protocol/result';
import { optionsInForce, type Session } from '../../protocol/session';
import { currentColumns, positionalColumns } from '../columns';
import { UseEditor } from '../form/controls';
import { ResetRange } from '../form/range';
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
  const isQuestion =
    /^(which-|missing-option$|cancelled$)/.test(reason.code) ||
    (analysis.steps !== undefined && Number(session.options.first) < analysis.steps.count);
  const offers = model.options.flatMap(({ name }): [string, unknown][] => {
    const offer = analysis.hints[name]?.offer;
    return offer !== undefined && optionsInForce(session)[name] === undefined ? [[name, offer]] : [];
  });
  const fromSample = { label: "Start from the sample's values", options: Object.fromEntries(offers) };
  const note =
    reason.code === 'missing-option' && offers.length > 0 && !reason.fixes
      ? { ...reason, fixes: [fromSample] }
      : reason;
  const { source, carried } = session;
  const isWaiting = carried && source.kind === 'summary' && source.summary.n === undefined && isQuestion;
  const summary = carried?.options.groupPriors ? '' : ', or type its summary';
  const message = isWaiting ? `Run Update a Prior… on the next data${summary}.` : reason.message;
  const { formula } = reason;
  return (
    <div role="alert">
      <Notice {...props} note={{ ...note, message }} kind={isQuestion ? 'question' : 'error'}>
        {reason.code === 'source-lost' && <UseEditor />}
        {analysis.reading && !formula && <ResetRange {...props} />}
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

function Notice({ note, kind, children, ...props }: NoticeProps): JSX.Element {
  const { models, change } = props;
  const fixes = note.fixes?.filter(({ model }) => !model || models.some(({ id }) => id === model));
  const buttons = fixes?.map((fix) => (
    <button class={kind === 'remark' ? 'link' : 'primary'} onClick={() => change(changeFor(fix, props))}>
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

/** The parts of the session that a way on alters. Another model starts afresh, but for the groups and the level. */
function changeFor(fix: Fix, props: PanelProps): Partial<Session> {
  const { session } = props;
  const columns = currentColumns(props);
  const isOtherModel = fix.model !== undefined && fix.model !== session.model;
  const afresh = { columns: { by: columns.by ?? null }, options: { level: session.options.level } };
  const fixed = withFix({ ...session, columns, ...(isOtherModel && afresh) }, fix);
  const { selection, ...format }: Format = fixed.format;
  const { source } = session;
  const renamesColumns = fix.format?.encoding !== undefined || fix.format?.header !== undefined;
  return {
    ...(renamesColumns && { columns: positionalColumns(props) }),
    ...(isOtherModel && { model: fixed.model, view: {} }),
    ...((isOtherModel || fix.columns) && { columns: fixed.columns }),
    ...((isOtherModel || fix.options) && { options: fixed.options }),
    ...(fix.format && { format }),
    ...(selection && source.kind === 'resource' && { source: { ...source, selection } }),
    ...(fix.prepare && { prepare: fixed.prepare }),
  };
}
