import { useLayoutEffect } from 'preact/hooks';

const CONTROLS = 'button, input, select, summary, canvas[tabindex]';

/** When a render removes the focused control, the focus goes to a field that needs a value, or to what took its place. */
export function useKeptFocus(): void {
  const controls = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(CONTROLS)];
  const focused = document.activeElement;
  const index = controls().findIndex((control) => control === focused);
  useLayoutEffect(() => {
    if (index < 0 || focused?.isConnected || !document.hasFocus()) return;
    const next = document.querySelector<HTMLElement>('input:invalid') ?? controls().at(index) ?? controls().at(-1);
    next?.focus({ preventScroll: true });
  });
}
