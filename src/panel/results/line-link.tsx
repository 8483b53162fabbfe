import type { JSX } from 'preact';
import { tell } from '../host';

export function LineLink({ line }: { line: number }): JSX.Element {
  return (
    <button class="link" aria-label={`Go to line ${line}`} onClick={() => tell({ type: 'reveal', lines: [line] })}>
      {line}
    </button>
  );
}

/** A message in which each "line 7" is a link. */
export function LinkedText({ text }: { text: string }): JSX.Element {
  const parts = text.split(/(?<=\b[Ll]ines? (?:\d+(?:, | and | to |–))*)(\d+)\b/);
  return <>{parts.map((part, i) => (i % 2 === 1 ? <LineLink line={Number(part)} /> : part))}</>;
}
