import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Analysis } from '../../protocol/analysis';
import { NONE, parseOption } from '../../report/option-text';
import { FormulaBox } from './formula-box';

type Entries = Record<string, string | number | null>;

interface DefinitionsProps {
  label: string;
  example: string;
  entries: unknown;
  /** What their formulas can name. */
  names: string[];
  analysis: Analysis;
  /** Shows an empty box for one more. */
  isAdding: boolean;
  onChange: (entries: Entries | undefined) => void;
}

/** One box for each `name = …`, in order. */
export function Definitions({
  label,
  example,
  entries: given,
  names,
  analysis,
  isAdding,
  onChange,
}: DefinitionsProps): JSX.Element {
  const record: Entries = typeof given === 'object' ? { ...given } : {};
  const entries = Object.entries(record);
  const [unread, setUnread] = useState<{ index: number; text: string }>();
  const replace = (index: number, text: string): void => {
    const parsed = parseOption({ kind: 'formulas' }, text) ?? {};
    setUnread(typeof parsed === 'object' ? undefined : { index, text });
    if (typeof parsed !== 'object') return;
    const next = entries.toSpliced(index, 1, ...Object.entries(parsed as Entries));
    onChange(next.length > 0 ? Object.fromEntries(next) : undefined);
  };
  const texts = [...entries.map(([name, value]) => `${name} = ${value ?? NONE}`), ...(isAdding ? [''] : [])];
  return (
    <>
      {texts.map((text, index) => (
        <div class="field wide definition" key={index}>
          <span>{index === 0 ? label : ''}</span>
          <FormulaBox
            label={text ? `${label} ${entries[index][0]}` : `New ${label.toLowerCase()}`}
            value={unread?.index === index ? unread.text : text}
            placeholder={`e.g. ${example}`}
            names={names}
            analysis={analysis}
            onCommit={(typed) => replace(index, typed)}
          />
          <button
            class="link"
            aria-label={`Remove ${entries[index]?.[0] ?? 'this line'}`}
            hidden={!text}
            onClick={() => replace(index, '')}
          >
            ×
          </button>
        </div>
      ))}
      {unread && (
        <p class="note remark wide" role="alert">
          Give it a name, as in {example}.
        </p>
      )}
    </>
  );
}
