import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { parseOption, printOption } from '../../report/option-text';
import type { Option } from '../../protocol/declaration';
import { optionsInForce } from '../../protocol/session';
import type { PanelProps } from '../state';
import { Field, Select, Slider, TextBox } from './controls';
import { withFormula, withPreset } from './presets';

/** A control for each option that the model declares, but for `first`, which the stepper sets, and for carried groups' priors. */
export function OptionsForm(props: PanelProps): JSX.Element {
  const { model, session } = props;
  const shownElsewhere = session.carried?.options.groupPriors ? ['first', 'groupPriors'] : ['first'];
  const options = model.options.filter(({ name }) => !shownElsewhere.includes(name));
  const advanced = options.filter((option) => option.advanced);
  const [isOpen, setOpen] = useState(false);
  // An option that is in force is never out of sight.
  const visible = options.filter(
    (option) => !option.advanced || isOpen || (session.options[option.name] ?? undefined) !== undefined,
  );
  return (
    <div class="inline" role="group" aria-label="Options">
      {visible.map((option) => (
        <OptionControl {...props} option={option} key={option.name} />
      ))}
      {advanced.length > 0 && (
        <button
          class="link"
          aria-expanded={isOpen}
          title={advanced.map(({ label }) => label).join(', ')}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? 'Fewer options' : 'More options'}
        </button>
      )}
    </div>
  );
}

function OptionControl({ session, analysis, change, option }: PanelProps & { option: Option }): JSX.Element {
  const { name, label, help, required } = option;
  const { options, carried } = session;
  const value = optionsInForce(session)[name];
  const set = (next: unknown): void => {
    if (carried && name in carried.options)
      change({ carried: { ...carried, options: { ...carried.options, [name]: next ?? null }, isEdited: true } });
    else if (name === 'preset') change({ options: withPreset(options, next) });
    else if (name === 'formula') change({ options: withFormula(options, next, analysis) });
    else change({ options: { ...options, [name]: next } });
  };
  if (option.kind === 'choice') {
    const choices = [['', option.unset], ...option.choices.map((choice) => [choice.value, choice.label])];
    return (
      <Select
        label={label}
        help={help}
        value={printOption(value)}
        choices={choices}
        onChange={(choice) => set(choice || undefined)}
      />
    );
  }

  const { offer, slider } = analysis.hints[name] ?? {};
  const fallback = option.kind === 'number' ? option.default : undefined;
  const example = 'example' in option ? `e.g. ${option.example}` : option.kind === 'range' ? 'from..to' : undefined;
  const box = (
    <TextBox
      label={label}
      class={option.kind}
      required={required}
      value={printOption(value ?? (option.kind === 'formula' ? offer : undefined))}
      placeholder={example ?? printOption(fallback)}
      isComplete={(text) => looksComplete(option, text)}
      onCommit={(text) => set(parseOption(option, text))}
    />
  );
  if (!slider) {
    return (
      <Field label={label} help={help} wide={option.kind !== 'number' && option.kind !== 'range'}>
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

/** "0." on the way to "0.2" is not, nor is a formula until Enter says so. */
function looksComplete(option: Option, text: string): boolean {
  const value = parseOption(option, text);
  if (option.kind === 'number') return typeof value === 'number' && value > (option.above ?? -Infinity);
  return typeof value === 'object' && option.kind !== 'formulas';
}
