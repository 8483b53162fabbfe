import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import type { Analysis } from '../../protocol/analysis';
import { isRefusal } from '../../protocol/result';
import { useDraft, type TextBoxProps } from './controls';

const MOST_COMPLETIONS = 8;
/** The name that is being typed, plain or after a backtick. */
const LAST_WORD = /(?:`[^`]*|[\p{L}_][\p{L}\d_.]*)$/u;

/** A column's name as a formula must spell it. */
export function spelt(name: string): string {
  return /^[\p{L}_][\p{L}\d_.]*$/u.test(name) ? name : `\`${name}\``;
}

/** A box for a formula. It completes names, and underlines the mistake that the last refusal found in it. */
export function FormulaBox({
  names,
  analysis: { result },
  label,
  value,
  onCommit,
  ...attributes
}: TextBoxProps & { names: string[]; analysis: Analysis }): JSX.Element {
  const { text, type, finish } = useDraft(value, onCommit, () => false);
  const [caret, setCaret] = useState<number>();
  const [chosen, setChosen] = useState(-1);
  const input = useRef<HTMLInputElement>(null);
  const id = useId();

  const before = text.slice(0, caret ?? 0);
  const isOpenTick = before.split('`').length % 2 === 0;
  const word = (isOpenTick ? LAST_WORD : /[\p{L}_][\p{L}\d_.]*$/u).exec(before)?.[0] ?? '';
  const stem = word.replace('`', '').toLowerCase();
  const offers = word
    ? [...new Set(names)]
        .filter((name) => name.toLowerCase().startsWith(stem) && name !== word)
        .slice(0, MOST_COMPLETIONS)
    : [];
  const complete = (name: string): void => {
    const start = before.slice(0, -word.length) + spelt(name);
    type(start + text.slice(before.length));
    setCaret(undefined);
    requestAnimationFrame(() => input.current?.setSelectionRange(start.length, start.length));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // Enter completes only what the arrows have chosen, since a new name may start like a known one.
    const offer = offers[event.key === 'Tab' ? Math.max(chosen, 0) : event.key === 'Enter' ? chosen : -1] as
      string | undefined;
    if (step && offers.length > 0) setChosen((chosen + step + offers.length) % offers.length);
    else if (offer !== undefined) complete(offer);
    else if (event.key === 'Escape' || event.key === 'Enter')
      return void (setCaret(undefined), event.key === 'Enter' && finish(text));
    else return;
    event.preventDefault();
  };

  const { formula = '', position = 0 } = isRefusal(result) ? result.reason : {};
  const at =
    formula && text.trimEnd().endsWith(formula.trimEnd()) ? text.lastIndexOf(formula.trimEnd()) + position - 1 : -1;
  const mistake = /^(?:`[^`]*`?|[\p{L}\d_.]+|.)?/u.exec(text.slice(at))?.[0] || ' ';
  return (
    <span class="formula-box">
      <input
        {...attributes}
        ref={input}
        type="text"
        class="formula"
        role="combobox"
        spellcheck={false}
        aria-label={label}
        aria-invalid={at >= 0}
        aria-autocomplete="list"
        aria-expanded={offers.length > 0}
        aria-controls={id}
        aria-activedescendant={chosen >= 0 && offers.length > 0 ? `${id}-${chosen}` : undefined}
        value={text}
        onInput={({ currentTarget }) => {
          type(currentTarget.value);
          setCaret(currentTarget.selectionStart ?? undefined);
          setChosen(-1);
        }}
        onBlur={({ currentTarget }) => {
          setCaret(undefined);
          finish(currentTarget.value);
        }}
        onScroll={({ currentTarget }) => currentTarget.nextElementSibling?.scrollTo(currentTarget.scrollLeft, 0)}
        onKeyDown={onKeyDown}
      />
      <span class="underlay" aria-hidden="true">
        {at >= 0 && [text.slice(0, at), <u>{mistake}</u>, text.slice(at + mistake.length)]}
      </span>
      <span id={id} role="listbox" aria-label="Names" hidden={offers.length === 0}>
        {offers.map((name, i) => (
          <span
            id={`${id}-${i}`}
            role="option"
            aria-selected={i === chosen}
            onMouseDown={(event) => (event.preventDefault(), complete(name))}
          >
            {name}
          </span>
        ))}
      </span>
    </span>
  );
}
