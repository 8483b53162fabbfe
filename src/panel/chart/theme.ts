import type { Theme } from '../../chart/theme';

export function editorTheme(): Theme {
  const style = getComputedStyle(document.documentElement);
  const variable = (name: string): string => style.getPropertyValue(`--vscode-${name}`).trim();
  return {
    text: variable('foreground'),
    background: variable('editor-background'),
    tones: ['blue', 'red', 'green', 'purple', 'yellow', 'foreground'].map((name) => variable(`charts-${name}`)),
    font: variable('font-family'),
    shade: variable('contrastBorder') ? 0.42 : 0.24,
  };
}

/** VS Code announces a new theme only by rewriting the variables on the root element. */
export function onThemeChange(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ['style'] });
  return () => observer.disconnect();
}
