import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Step } from '../../protocol/plot';

export function Working({ steps }: { steps: Step[] }): JSX.Element {
  return (
    <ol class="working" aria-label="Working">
      {steps.map(({ title, tex }) => (
        <li>
          <span>{title}</span>
          <Formula tex={tex} />
        </li>
      ))}
    </ol>
  );
}

function Formula({ tex }: { tex: string }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // KaTeX is larger than the rest of the panel, so it loads when first wanted. Inline mode lets long lines break.
    void import('katex').then(({ render }) => {
      if (element.current) render(`\\displaystyle ${tex}`, element.current, { throwOnError: false, strict: false });
    });
  }, [tex]);
  return <div class="scrolls" ref={element} />;
}
