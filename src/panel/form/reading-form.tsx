import type { JSX } from 'preact';
import { formatOf, SEPARATOR_NAMES } from '../../report/labels';
import { parseCodes } from '../../report/option-text';
import { plain } from '../../report/round';
import type { Shown } from '../../protocol/messages';
import type { Reading } from '../../protocol/reading';
import { TO_THE_END, type Format } from '../../protocol/request';
import { isCorrected, tableChoice } from '../../protocol/session';
import { positionalColumns } from '../columns';
import { LineLink } from '../results/line-link';
import type { PanelProps } from '../state';
import { Checkbox, Field, Select, TextBox } from './controls';

/** How the data was read: in one line, and unfolded with a control to correct each part. */
export function ReadingForm({
  counts,
  lapsed,
  ...props
}: PanelProps & Pick<Shown, 'counts' | 'lapsed'>): JSX.Element | null {
  const { session, analysis, change } = props;
  const { reading } = analysis;
  if (props.model.roles.length === 0 || session.source.kind === 'summary' || reading?.layout === 'given') return null;
  const facts = [counts, reading && formatOf(reading), isCorrected(session.format) && 'corrected'];
  return (
    <>
      <details class="reading">
        <summary>
          <span class="facts">{facts.filter(Boolean).join(' · ')}</span>
          <span class="opener">How it was read</span>
        </summary>
        <Corrections {...props} />
        {reading && <Preview reading={reading} />}
        {reading && <PassedOver reading={reading} />}
      </details>
      {lapsed && (
        <p class="note remark" role="status">
          The text was written anew, so{' '}
          {isCorrected(session.format) || !isCorrected({ ...lapsed, lines: undefined })
            ? 'its range of lines no longer applies'
            : 'the corrections to its reading no longer apply'}
          .{' '}
          <button class="link" onClick={() => change({ format: lapsed })}>
            Apply again
          </button>
        </p>
      )}
    </>
  );
}

function Corrections(props: PanelProps): JSX.Element {
  const { session, analysis, change } = props;
  const { reading } = analysis;
  const { format, source } = session;
  const correct = (part: Format): void => change({ format: { ...format, ...part } });
  const reshape = (part: Format): void => change({ format: { ...format, ...part }, columns: positionalColumns(props) });
  const choose = (
    label: string,
    name: 'separator' | 'decimal' | 'header',
    names: Record<string, string>,
  ): JSX.Element => {
    const inferred = format[name] === undefined && reading ? (names[String(reading[name])] ?? 'none') : undefined;
    const apply = (choice: string): void =>
      reshape({ [name]: choice === '' ? undefined : name === 'header' ? choice === 'true' : choice });
    const choices = [['', inferred ? `${inferred} (inferred)` : 'infer'], ...Object.entries(names)];
    return <Select label={label} value={String(format[name] ?? '')} choices={choices} onChange={apply} />;
  };
  const setLines = (text: string): void => {
    const [first, last = TO_THE_END] =
      text.match(/\d+/g)?.map((line) => Math.min(Math.max(Number(line), 1), TO_THE_END)) ?? [];
    correct({ lines: first === undefined ? undefined : [Math.min(first, last), Math.max(first, last)] });
  };
  return (
    <div class="form" role="group" aria-label="Corrections">
      {reading?.sheet === undefined && choose('Separator', 'separator', SEPARATOR_NAMES)}
      {choose('Decimal mark', 'decimal', { '.': 'point', ',': 'comma', both: 'both' })}
      {choose('Header', 'header', { true: 'yes', false: 'no' })}
      {!(source.kind === 'resource' && source.selection) && (
        <Field label="Lines">
          <TextBox
            label="Lines"
            class="range"
            value={format.lines?.map((line) => (line < TO_THE_END / 2 ? line : '')).join('–') ?? ''}
            placeholder={reading?.lines?.join('–')}
            isComplete={() => false}
            onCommit={setLines}
          />
        </Field>
      )}
      <Field label="Missing" help="Words and numbers that mean “missing”, besides the usual ones.">
        <TextBox
          label="Missing values"
          placeholder="e.g. -999"
          value={format.missing?.join('; ') ?? ''}
          isComplete={() => false}
          onCommit={(text) => correct({ missing: text.trim() ? parseCodes(text) : undefined })}
        />
      </Field>
      <Checkbox
        label="Skip unreadable cells"
        checked={format.skipUnreadable ?? false}
        onChange={(on) => correct({ skipUnreadable: on || undefined })}
      />
      <Checkbox
        label="Totals are data"
        checked={format.keepSummaryRows ?? false}
        onChange={(on) => correct({ keepSummaryRows: on || undefined })}
      />
      {isCorrected(format) && (
        <button class="link" onClick={() => change({ format: tableChoice(format), columns: positionalColumns(props) })}>
          Forget corrections
        </button>
      )}
    </div>
  );
}

export function Preview({ reading: { used, preview, lines, sheet } }: { reading: Reading }): JSX.Element | null {
  if (preview.length === 0) return null;
  const [noun, heading] = sheet === undefined ? ['line', 'Line'] : ['row', 'Row'];
  return (
    <table>
      {lines && (
        <caption>
          The data runs from {noun} <LineLink line={lines[0]} /> to {noun} <LineLink line={lines[1]} />, and begins:
        </caption>
      )}
      <tr>
        <th scope="col">{heading}</th>
        {used.map(({ name, unit, errorOf }) => (
          <th scope="col">
            {errorOf !== undefined
              ? `± ${used[errorOf].name}${name === used[errorOf].name ? '' : ` from ${name}`}`
              : unit && !name.includes(unit)
                ? `${name} (${unit})`
                : name}
          </th>
        ))}
      </tr>
      {preview.map(({ line, cells }) => (
        <tr>
          <th scope="row">
            <LineLink line={line} />
          </th>
          {cells.map((cell, i) => (
            <td>
              {typeof cell === 'number'
                ? plain(used[i]?.errorOf === undefined ? cell : Math.abs(cell), used[i]?.position ? 15 : 6)
                : (cell ?? <em>missing</em>)}
            </td>
          ))}
        </tr>
      ))}
    </table>
  );
}

function PassedOver({ reading: { passedOver } }: { reading: Reading }): JSX.Element | null {
  if (passedOver.length === 0) return null;
  return (
    <table>
      <caption>Passed over:</caption>
      {passedOver.map(({ line, lastLine, reason, text }) => (
        <tr>
          <th scope="row">
            <LineLink line={line} />
            {lastLine > line && ['–', <LineLink line={lastLine} />]}
          </th>
          <td>{reason}</td>
          <td class="quoted">{text}</td>
        </tr>
      ))}
    </table>
  );
}
