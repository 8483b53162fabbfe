import { color } from 'chart.js/helpers';
import type { Line } from '../../protocol/plot';

export interface Theme {
  text: string;
  background: string;
  /** By a mark's tone. */
  tones: string[];
  font: string;
  /** The opacity of bands and bars. */
  shade: number;
}

/** For saved plots, whatever the editor's theme. */
export const PAPER: Theme = {
  text: '#222222',
  background: '#ffffff',
  tones: ['#0b62c4', '#c9302c', '#2e7d32', '#7b3fa0', '#a66b00', '#222222'],
  font: 'Helvetica, Arial, sans-serif',
  shade: 0.22,
};

const DASHES = [[], [7, 4], [2, 3], [9, 3, 2, 3], [13, 4], [4, 7]];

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

export function colourOf({ tone = 0 }: Pick<Line, 'tone'>, theme: Theme, opacity: number = 1): string {
  return faded(tone === 'data' ? theme.text : theme.tones[tone % theme.tones.length], opacity);
}

/** Each tone has its own dash, so that nothing relies on colour alone. */
export function dashOf({ tone = 0 }: Pick<Line, 'tone'>): number[] {
  return tone === 'data' ? [] : DASHES[tone % DASHES.length];
}

export function faded(colour: string, opacity: number): string {
  return color(colour).alpha(opacity).rgbString() ?? colour;
}
