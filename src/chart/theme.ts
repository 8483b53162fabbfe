import type { Line } from '../protocol/plot';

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

export function colourOf({ tone = 0 }: Pick<Line, 'tone'>, theme: Theme): string {
  return tone === 'data' ? theme.text : theme.tones[tone % theme.tones.length];
}

/** Each tone has its own dash, so that nothing relies on colour alone. */
export function dashOf({ tone = 0 }: Pick<Line, 'tone'>): number[] {
  return tone === 'data' ? [] : DASHES[tone % DASHES.length];
}
