import type { Block } from './report';
import type { TextTable } from './tables';
import { aligned, oneLine } from './text';

export function asMarkdown(blocks: Block[]): string {
  const parts = blocks.map((block, index) => {
    if ('table' in block) return markdownTable(block.table);
    if ('heading' in block) return `${index === 0 ? '###' : '####'} ${escapeMarkdown(block.heading)}`;
    return escapeMarkdown(block.paragraph.trim()).replace(/^[-+]|(?<=^\d+)[.)](?= )/, '\\$&');
  });
  return `${parts.join('\n\n')}\n`;
}

function markdownTable(table: TextTable): string {
  const [head, ...rows] = aligned(table, escapeMarkdown);
  const rule = head.map((cell) => '-'.repeat(Math.max(cell.length, 1)));
  return [head, rule, ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

/** Keeps text from becoming markup, HTML, mathematics or a link, bare addresses included. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|~#&$@!]|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}
