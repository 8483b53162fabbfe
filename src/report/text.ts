import type { Block } from './report';
import type { TextTable } from './tables';

export function asText(blocks: Block[]): string {
  const parts = blocks.map((block) => {
    if ('table' in block)
      return aligned(block.table, oneLine)
        .map((row) => row.join('   ').trimEnd())
        .join('\n');
    return oneLine('heading' in block ? block.heading : block.paragraph);
  });
  return `${parts.join('\n\n')}\n`;
}

/** The head and the rows, escaped and padded into columns. */
export function aligned({ head, rows }: TextTable, escape: (text: string) => string): string[][] {
  const cells = [head, ...rows].map((row) => row.map(escape));
  const widths = head.map((_, column) => cells.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  return cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column])));
}

/** Line breaks in a label would break any table, and other control characters would drive a terminal. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');
}
