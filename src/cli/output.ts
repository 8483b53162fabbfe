import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Declaration } from '../protocol/declaration';
import type { Plot } from '../protocol/plot';
import type { Note } from '../protocol/result';
import { adviceOn } from '../report/command';
import { oneLine } from '../report/text';
import { UsageError } from './arguments';

export const EXIT = { fitted: 0, refused: 1, usage: 2, slower: 3 };

export function print(text: string): number {
  // Unlike a write to the stream, the console does not throw when a pipe closes early.
  console.log('%s', text.replace(/\n$/, ''));
  return EXIT.fitted;
}

/** The reason for a refusal, with its ways on as flags. */
export function explained(model: Declaration, { message, fixes = [] }: Note): string {
  return [`stima: ${message}`, ...fixes.map((fix) => `  ${adviceOn(model, fix)}`)].map(oneLine).join('\n');
}

/** One SVG file for each plot, named after `stem` and the plot. */
export async function writeFigures(folder: string, stem: string, plots: Plot[]): Promise<void> {
  const { svgOf } = await import('../chart/svg');
  const taken = new Set<string>();
  try {
    await mkdir(folder, { recursive: true });
    for (const plot of plots) {
      let name = `${stem}-${plot.id}`.replace(/[^\p{L}\d_-]+/gu, '-').slice(0, 80);
      // Windows and macOS take names that differ only in case for one file.
      while (taken.has(name.toLowerCase())) name += '_';
      taken.add(name.toLowerCase());
      await writeFile(join(folder, `${name}.svg`), svgOf(plot));
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new UsageError(`The figures cannot be written into ${folder}: ${(error as Error).message}.`);
  }
}
