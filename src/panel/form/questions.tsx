import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Option } from '../../protocol/declaration';
import type { Shown } from '../../protocol/messages';
import { tell } from '../host';
import type { PanelProps } from '../state';
import { Definitions } from './definitions';
import { OptionControl } from './options-form';

/** What is asked of the estimates: derived quantities with their measured inputs, values from the curve, a probability. */
export function Questions(props: PanelProps): JSX.Element | null {
  const { model, session, analysis, change } = props;
  const { result, shown = 0 } = analysis;
  const [opened, setOpened] = useState<Option['place'][]>([]);
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () =>
      element.current?.querySelector<HTMLElement>(`[data-place="${opened.at(-1)}"] input:placeholder-shown`)?.focus(),
    [opened],
  );

  const fit = result.status === 'fitted' ? result.fits[shown] : undefined;
  const isSet = ({ name }: Option): boolean => (session.options[name] ?? undefined) !== undefined;
  const at = (place: Option['place']): Option[] => model.options.filter((option) => option.place === place);
  const isOpen = (place: Option['place']): boolean => opened.includes(place) || model.roles.length === 0;
  const isPosterior = model.intervals === 'credible' || session.options.priors !== undefined;
  const names = [...Object.keys(fit?.estimates ?? {}), ...Object.keys(session.options.given ?? {})];
  const openers = [
    ['derived', '+ Derived quantity', true],
    ['input', '+ Measured input', isOpen('derived') || at('derived').some(isSet) || at('input').some(isSet)],
    ['prediction', '+ Read from the curve', !at('prediction').some(isSet)],
    ['posterior', '+ Probability', isPosterior && !at('posterior').some(isSet)],
  ] as const;
  const links = openers.filter(
    ([place, , isOffered]) => isOffered && (fit || place === 'input') && at(place).length > 0 && !isOpen(place),
  );
  return (
    <div class="form" ref={element} role="group" aria-label="Questions">
      {(['input', 'derived'] as const).flatMap((place) =>
        at(place).map((option) => (
          <div class="inline" data-place={place} key={place}>
            <Definitions
              label={place === 'input' ? 'Input' : 'Derived'}
              example={'example' in option ? option.example : ''}
              entries={session.options[option.name]}
              names={place === 'input' ? [] : names}
              analysis={analysis}
              isAdding={isOpen(place)}
              onChange={(entries) => {
                setOpened(opened.filter((each) => each !== place));
                change({
                  options: {
                    ...session.options,
                    [option.name]: entries,
                    ...(place === 'input' && {
                      correlations: correlationsAmong(session.options.correlations, entries),
                    }),
                  },
                });
              }}
            />
          </div>
        )),
      )}
      {(['prediction', 'posterior'] as const).map((place) => (
        <div class="inline" data-place={place} key={place}>
          {(isOpen(place) || at(place).some(isSet)) &&
            at(place).map((option) => <OptionControl {...props} option={option} key={option.name} />)}
        </div>
      ))}
      {links.map(([place, label]) => (
        <button class="link" key={place} onClick={() => setOpened([...opened, place])}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** A correlation goes with either of its inputs. */
function correlationsAmong(correlations: unknown, inputs: object = {}): object | undefined {
  const kept = Object.entries({ ...(correlations as object) }).filter(([key]) =>
    key.split('&').every((name) => Object.hasOwn(inputs, name.trim())),
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** The estimates that wait for another analysis. */
export function KeptInputs({
  keptInputs = [],
  model,
  session,
  change,
}: PanelProps & Pick<Shown, 'keptInputs'>): JSX.Element | null {
  if (keptInputs.length === 0) return null;
  const propagate = (): void => {
    change({ model: 'propagate', columns: {}, options: { level: session.options.level }, view: {} });
    tell({ type: 'take-inputs' });
  };
  return (
    <section class="prior" aria-label="Kept inputs">
      <p>
        <strong>Kept as {keptInputs.length > 1 ? 'inputs' : 'an input'}:</strong> {keptInputs.join('; ')}
      </p>
      <div class="links">
        {model.roles.length > 0 && (
          <button class="link" onClick={propagate}>
            Propagate errors
          </button>
        )}
        {model.options.some(({ place }) => place === 'input') && (
          <button class="link" onClick={() => tell({ type: 'take-inputs' })}>
            Use in this analysis
          </button>
        )}
        <button class="link" onClick={() => tell({ type: 'drop-inputs' })}>
          Drop
        </button>
      </div>
    </section>
  );
}
