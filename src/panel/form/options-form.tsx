import type { JSX } from 'preact';
import { parseOption, printOption } from '../../report/option-text';
import type { Option } from '../../protocol/declaration';
import { optionsInForce } from '../../protocol/session';
import type { PanelProps } from '../state';
import { Checkbox, Field, Select, Slider, TextBox } from './controls';
import { FormulaBox } from './formula-box';
import { withFormula, withPreset } from './presets';

/** A control for each option that has no place of its own. The stepper sets `first`, and a carried prior lists its groups. */
export function OptionsForm({ showsAll, ...props }: PanelProps & { showsAll: boolean }): JSX.Element {
  const { model, session, change } = props;
  const shownElsewhere = session.carried?.options.groupPriors ? ['first', 'groupPriors'] : ['first'];
  // An option that is in force is never out of sight.
  const isVisible = ({ name, advanced }: Pick<Option, 'name' | 'advanced'>): boolean =>
    !advanced || showsAll || (session.options[name] ?? undefined) !== undefined;
  // A preset or a typed density takes the place of the family.
  if (session.options.density || (session.options.preset && !model.ownNames))
    shownElsewhere.push('family', 'components');
  const options = model.options.filter(
    (option) => !option.place && !shownElsewhere.includes(option.name) && isVisible(option),
  );
  const priors = model.options.find((option) => 'forms' in option);
  return (
    <div class="inline" role="group" aria-label="Options">
      {options.map((option) => (
        <OptionControl {...props} option={option} key={option.name} />
      ))}
      {priors && (isVisible({ ...priors, advanced: true }) || !model.options.some(({ advanced }) => advanced)) && (
        <Checkbox
          label="Bayesian"
          checked={session.options.priors !== undefined}
          onChange={(on) =>
            change({ options: { ...session.options, priors: on ? {} : undefined, probability: undefined } })
          }
        />
      )}
    </div>
  );
}

export function OptionControl({
  session,
  model,
  analysis,
  change,
  option,
}: PanelProps & { option: Option }): JSX.Element {
  const { name, label, help, required } = option;
  const { options, carried } = session;
  const value = optionsInForce(session)[name];
  const set = (next: unknown): void => {
    if (carried && name in carried.options)
      change({ carried: { ...carried, options: { ...carried.options, [name]: next ?? null }, isEdited: true } });
    else if (name === 'preset' && model.ownNames) change({ options: withPreset(model, options, next) });
    else if (name === 'formula') change({ options: withFormula(model, options, next, analysis) });
    else change({ options: { ...options, ...(SHAPES.includes(name) && reshaped(name)), [name]: next } });
  };
  if (option.kind === 'flag' || option.kind === 'choice') {
    const choices =
      option.kind === 'choice'
        ? [['', option.unset], ...option.choices.map((choice) => [choice.value, choice.label])]
        : FLAG_CHOICES;
    return (
      <Select
        label={label}
        help={help}
        value={printOption(value)}
        choices={choices}
        onChange={(choice) => set(parseOption(option, choice))}
      />
    );
  }

  const { offer, slider } = analysis.hints[name] ?? {};
  const fallback = option.kind === 'number' ? option.default : undefined;
  const example = 'example' in option ? `e.g. ${option.example}` : option.kind === 'range' ? 'from..to' : undefined;
  if (option.kind === 'formula') {
    const { result, shown = 0 } = analysis;
    const names = option.place
      ? Object.keys(result.status === 'fitted' ? result.fits[shown].estimates : {})
      : [...analysis.columns.map((column) => column.name), ...Object.keys(options.given ?? {})];
    return (
      <Field label={label} help={help} wide>
        <FormulaBox
          label={label}
          value={printOption(value ?? offer)}
          placeholder={option.place && `e.g. ${names[0] ?? 'slope'} > 1`}
          names={names}
          analysis={analysis}
          onCommit={(text) => set(parseOption(option, text))}
        />
      </Field>
    );
  }
  const box = (
    <TextBox
      label={label}
      class={option.kind}
      required={required}
      value={printOption(value, option)}
      placeholder={example ?? printOption(fallback)}
      isComplete={(text) => looksComplete(option, text)}
      onCommit={(text) => set(parseOption(option, text))}
    />
  );
  if (!slider) {
    return (
      <Field label={label} help={help} wide={!['number', 'range', 'list'].includes(option.kind)}>
        {box}
      </Field>
    );
  }
  return (
    <div class="slider" title={help}>
      <span>{label}</span>
      <Slider {...slider} label={label} value={typeof value === 'number' ? value : fallback} onInput={set} />
      {box}
    </div>
  );
}

const FLAG_CHOICES = [
  ['', 'From the data'],
  ['true', 'Yes'],
  ['false', 'No'],
];

/** Each of these says which distribution is fitted. */
const SHAPES = ['family', 'components', 'preset', 'density'];

/** Another shape takes the place of the last, and has other parameters. A family and its number of components go together. */
function reshaped(changed: string): Record<string, undefined> {
  const kept = ['family', 'components'].includes(changed) ? ['family', 'components'] : [];
  const cleared = [
    ...SHAPES.filter((name) => !kept.includes(name)),
    ...(changed === 'density' ? [] : ['start', 'fixed', 'bounds']),
  ];
  return Object.fromEntries(cleared.map((name) => [name, undefined]));
}

/** "0." on the way to "0.2" is not. */
function looksComplete(option: Option, text: string): boolean {
  const value = parseOption(option, text);
  if (option.kind === 'number') return typeof value === 'number' && value > (option.above ?? -Infinity);
  return typeof value === 'object';
}
