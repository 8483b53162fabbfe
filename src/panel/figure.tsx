import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { parseNumber } from '../report/option-text';
import type { Range } from '../protocol/declaration';
import type { Plot, View } from '../protocol/plot';
import { plotFile } from './chart/canvas';
import { Checkbox, Field, Select, TextBox } from './form/controls';
import { ResetRange } from './form/range';
import { tell } from './host';
import { PlotCanvas } from './plot-canvas';
import type { PanelProps } from './state';
import { roundedEnds } from './sweep';

/** A plot with its title, its own controls, and the form that saves it. */
export function Figure({ plot: given, ...props }: PanelProps & { plot: Plot }): JSX.Element {
  const [isSaving, setSaving] = useState(false);
  // Keyed by the title that each replaces, so that an edit never labels another column.
  const [titles, setTitles] = useState(new Map<string, string>());
  const plot = useMemo(() => {
    const [x, y] = [given.x, given.y].map((axis) => ({ ...axis, title: titles.get(axis.title) ?? axis.title }));
    return { ...given, x, y };
  }, [given, titles]);

  const { session, change } = props;
  const narrow = (ends: Range): void =>
    change({ options: { ...session.options, range: roundedEnds(ends, plot.x.log ?? false) } });

  const save = async (format: 'svg' | 'png'): Promise<void> =>
    tell({ type: 'save-plot', name: plot.id, format, bytes: await plotFile(plot, format) });
  return (
    <figure class={plot.size} data-plot={plot.id}>
      <figcaption>
        <h3>{plot.title}</h3>
        <button
          class="link icon"
          title="Save as SVG or PNG"
          aria-label={`Save plot: ${plot.title}`}
          aria-expanded={isSaving}
          onClick={() => setSaving(!isSaving)}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d="M8 2v8M4.5 6.5 8 10l3.5-3.5M2.5 11v2.5h11V11" />
          </svg>
        </button>
      </figcaption>
      {isSaving && (
        <div class="form">
          {(['x', 'y'] as const).map((axis) => (
            <Field label={`${axis} title`} wide>
              <TextBox
                label={`${axis} axis title`}
                value={plot[axis].title}
                onCommit={(title) => setTitles((known) => new Map(known).set(given[axis].title, title))}
              />
            </Field>
          ))}
          <button class="primary" onClick={() => void save('svg')}>
            Save SVG
          </button>
          <button class="primary" onClick={() => void save('png')}>
            Save PNG
          </button>
        </div>
      )}
      <PlotCanvas plot={plot} onSweep={plot.setsRange ? narrow : undefined} />
      {(plot.caption || plot.controls || plot.setsRange) && (
        <div class="form remark">
          <ViewControls {...props} plot={plot} />
          {plot.caption}{' '}
          {plot.setsRange &&
            `Drag across the plot to ${plot.marks[0].type === 'bars' ? 'set the window' : 'fit a range of x'}.`}
          {plot.setsRange && <ResetRange {...props} />}
        </div>
      )}
    </figure>
  );
}

function ViewControls({ session: { view }, analysis, change, plot }: PanelProps & { plot: Plot }): JSX.Element {
  const { result, shown = 0 } = analysis;
  const set = (part: View): void => change({ view: { ...view, ...part } });
  const has = (control: keyof View): boolean => plot.controls?.includes(control) ?? false;
  const names = (result.status === 'fitted' && result.fits[shown].matrixNames) || [];
  const pair = view.pair?.every((name) => names.includes(name)) ? view.pair : names.slice(0, 2);
  const pickFor = (axis: number, name: string): void => {
    const other = name === pair[1 - axis] ? pair[axis] : pair[1 - axis];
    set({ pair: axis === 0 ? [name, other] : [other, name] });
  };
  const setBins = (text: string): void => set({ bins: Math.max(parseNumber(text) ?? 0, 0) || undefined });
  return (
    <>
      {has('bins') && (
        <Field label="Bins" help="About this many: the edges are round numbers.">
          <TextBox label="Bins" class="short" value={String(view.bins ?? '')} placeholder="auto" onCommit={setBins} />
        </Field>
      )}
      {has('logX') && (
        <Checkbox label="Log x" checked={view.logX ?? Boolean(plot.x.log)} onChange={(logX) => set({ logX })} />
      )}
      {has('logAxis') && (
        <Checkbox
          label={has('logX') ? 'Log y' : 'Log axis'}
          checked={view.logAxis ?? Boolean(plot.y.log || (plot.x.log && !has('logX')))}
          onChange={(logAxis) => set({ logAxis })}
        />
      )}
      {has('pair') &&
        ['Across', 'Up'].map((label, axis) => (
          <Select
            label={label}
            value={pair[axis]}
            choices={names.map((name) => [name, name])}
            onChange={(name) => pickFor(axis, name)}
          />
        ))}
    </>
  );
}
