import type { JSX } from 'preact';
import type { CompoundOption, Option } from '../../protocol/declaration';
import type { Fit } from '../../protocol/result';
import { parseOption, printOption } from '../../report/option-text';
import { tell } from '../host';
import type { PanelProps } from '../state';
import { Checkbox, Field, TextBox } from './controls';
import { PriorEditor } from './prior-editor';

type Subject = Pick<PanelProps, 'model' | 'session'>;

/** The options that are set name by name. A parameter may be a measured input too. */
function optionsByName({ model }: Subject): CompoundOption[] {
  const hasParameters = model.options.some(({ name }) => name === 'fixed');
  return model.options.filter(
    (option): option is CompoundOption =>
      option.place === 'parameter' || option.place === 'estimate' || (option.place === 'input' && hasParameters),
  );
}

function entriesOf({ session }: Subject, option: Option): Map<string, unknown> {
  const value = session.options[option.name];
  return new Map(
    Array.isArray(value)
      ? value.map((name: string) => [name, true])
      : Object.entries(typeof value === 'object' ? { ...value } : {}),
  );
}

/** "Fixed value 0. Prior normal(40, 5)." An expected value shows in the result itself. */
export function settingsInForce(props: Subject, name: string): string {
  const set = optionsByName(props).filter(
    (option) => option.place !== 'estimate' && entriesOf(props, option).has(name),
  );
  return set
    .map(
      (option) =>
        `${option.label}${option.kind === 'names' ? '' : ` ${printOption(entriesOf(props, option).get(name))}`}.`,
    )
    .join(' ');
}

/** The names that have settings, which must stay within reach when those lead to a refusal. */
export function namesWithSettings(props: Subject): string[] {
  return [
    ...new Set(
      optionsByName(props).flatMap((option) => (option.place === 'input' ? [] : [...entriesOf(props, option).keys()])),
    ),
  ];
}

/** One estimate's own settings. Without a fit, only those in force. */
export function RowSettings({ name, fit, ...props }: PanelProps & { name: string; fit?: Fit }): JSX.Element {
  const { session, analysis, change } = props;
  const isParameter = fit?.parameters?.includes(name) ?? false;
  const isFixed = Object.hasOwn(session.options.fixed ?? {}, name);
  const applies = (option: CompoundOption): boolean => {
    if (entriesOf(props, option).has(name)) return true;
    if (option.kind === 'names') return isParameter && !isFixed && fit?.group !== undefined;
    // The scatter of a posterior is no part of the formula, and takes only a prior.
    const isOfFormula = isParameter && !(name === 'scatter' && fit?.intervals);
    return option.place === 'estimate'
      ? fit !== undefined
      : option.forms
        ? isParameter && !isFixed
        : isOfFormula && !isFixed;
  };
  const set = (option: CompoundOption, value: unknown): void => {
    const entries = entriesOf(props, option);
    if (value === undefined) entries.delete(name);
    else entries.set(name, value);
    const all = option.kind === 'names' ? [...entries.keys()] : Object.fromEntries(entries);
    // In a ranking, a parameter belongs to the family that is shown.
    const family = fit?.family !== undefined &&
      option.place !== 'estimate' &&
      !session.options.density &&
      !session.options.preset && { family: fit.family };
    change({
      options: { ...session.options, ...family, [option.name]: entries.size > 0 || option.whenEmpty ? all : undefined },
    });
  };
  const parsed = (option: CompoundOption, text: string): unknown => {
    const entries = text.trim() ? parseOption(option, `value = ${text}`) : {};
    return typeof entries === 'object' ? (entries as { value?: unknown }).value : text;
  };

  return (
    <div class="form settings" role="group" aria-label={`Settings of ${name}`}>
      {!fit && <strong>{name}</strong>}
      {optionsByName(props)
        .filter(applies)
        .sort((a, b) => Number(Boolean(a.forms)) - Number(Boolean(b.forms)))
        .map((option) => {
          const value = entriesOf(props, option).get(name);
          if (option.kind === 'names')
            return (
              <Checkbox
                key={option.name}
                label={option.label}
                checked={value === true}
                onChange={(on) => set(option, on || undefined)}
              />
            );
          if (option.forms)
            return (
              <PriorEditor
                key={option.name}
                name={name}
                forms={option.forms}
                text={value as string | undefined}
                isBayesian={session.options.priors !== undefined}
                estimate={fit?.estimates[name]}
                onChange={(text) => set(option, text)}
              />
            );
          return (
            <Field key={option.name} label={option.label} help={option.help}>
              <TextBox
                label={`${option.label} of ${name}`}
                class={option.kind === 'measurements' ? 'range' : undefined}
                value={printOption(value)}
                placeholder={{ ranges: 'from..to', measurements: 'value ± error' }[option.kind as string]}
                isComplete={() => false}
                onCommit={(text) => set(option, parsed(option, text))}
              />
            </Field>
          );
        })}
      {analysis.result.status === 'fitted' && fit?.estimates[name]?.se !== undefined && (
        <button
          class="link"
          title="Keeps this value and its error for the next analysis"
          onClick={() => tell({ type: 'use-as-input', name })}
        >
          Use as an input
        </button>
      )}
    </div>
  );
}
