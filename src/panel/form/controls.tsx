import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Hint } from '../../protocol/declaration';
import { tell } from '../host';

const TYPING_SETTLES_MS = 600;
const SLIDER_STEPS = 200;

interface SelectProps {
  label: string;
  hideLabel?: boolean;
  help?: string;
  value: string;
  choices: string[][];
  onChange: (value: string) => void;
}

/** Each choice is a value and its label. */
export function Select({ label, hideLabel, help, value, choices, onChange }: SelectProps): JSX.Element {
  return (
    <label class="field" title={help}>
      {!hideLabel && <span>{label}</span>}
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export interface TextBoxProps {
  label: string;
  value: string;
  placeholder?: string;
  required?: boolean;
  class?: string;
  /** The id of a list of suggestions. */
  list?: string;
  /** Whether a text looks finished, so that a pause may commit it. */
  isComplete?: (text: string) => boolean;
  onCommit: (text: string) => void;
}

/** The text of a box, which is committed when it is finished or after a pause. What is being typed is never overwritten. */
export function useDraft(
  value: string,
  onCommit: TextBoxProps['onCommit'],
  isComplete?: TextBoxProps['isComplete'],
): { text: string } & Record<'type' | 'finish', (text: string) => void> {
  const [draft, setDraft] = useState<string>();
  const typing = useRef({ isPending: false, pause: 0, onCommit }).current;
  typing.onCommit = onCommit;
  useEffect(() => () => clearTimeout(typing.pause), []);

  const commit = (text: string): void => {
    clearTimeout(typing.pause);
    if (typing.isPending) typing.onCommit(text);
    typing.isPending = false;
  };
  return {
    text: draft ?? value,
    type(text) {
      setDraft(text);
      clearTimeout(typing.pause);
      typing.isPending = true;
      if (isComplete?.(text) ?? true) typing.pause = setTimeout(() => commit(text), TYPING_SETTLES_MS);
    },
    finish(text) {
      commit(text);
      setDraft(undefined);
    },
  };
}

export function TextBox({ label, value, isComplete, onCommit, ...attributes }: TextBoxProps): JSX.Element {
  const { text, type, finish } = useDraft(value, onCommit, isComplete);
  return (
    <input
      {...attributes}
      type="text"
      spellcheck={false}
      aria-label={label}
      value={text}
      onInput={(event) => type(event.currentTarget.value)}
      onChange={(event) => attributes.list && finish(event.currentTarget.value)}
      onBlur={(event) => finish(event.currentTarget.value)}
      onKeyDown={(event) => event.key === 'Enter' && finish(event.currentTarget.value)}
    />
  );
}

export function Field({
  label,
  help,
  wide,
  children,
}: {
  label: string;
  help?: string;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class={wide ? 'field wide' : 'field'} title={help}>
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Checkbox({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  return (
    <label class="field">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function UseEditor(): JSX.Element {
  return (
    <button class="link" onClick={() => tell({ type: 'use-editor' })}>
      Use the editor's data
    </button>
  );
}

type Span = NonNullable<Hint['slider']>;

interface SliderProps extends Span {
  label: string;
  value?: number;
  onInput: (value: number) => void;
}

/** Slides over round values, in equal steps or equal ratios. */
export function Slider({ label, value, min, max, log, onInput }: SliderProps): JSX.Element {
  const along = (number: number): number =>
    log ? Math.log(number / min) / Math.log(max / min) : (number - min) / (max - min);
  const valueAt = (share: number): number => {
    if (log) return Number((min * (max / min) ** share).toPrecision(3));
    const finest = 10 ** Math.floor(Math.log10((max - min) / SLIDER_STEPS));
    return Number((Math.round((min + share * (max - min)) / finest) * finest).toPrecision(15));
  };
  const position = value === undefined ? 0.5 : Math.max(0, Math.min(along(value), 1));
  return (
    <input
      type="range"
      class={value === undefined ? 'unset' : undefined}
      aria-label={`${label} slider`}
      aria-valuetext={String(value ?? 'not set')}
      max={SLIDER_STEPS}
      value={Math.round(position * SLIDER_STEPS)}
      onInput={(event) => onInput(valueAt(event.currentTarget.valueAsNumber / SLIDER_STEPS))}
    />
  );
}
