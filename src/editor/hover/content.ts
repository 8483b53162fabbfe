import * as vscode from 'vscode';
import { escapeMarkdown } from '../../report/markdown';
import { counted, plain, rounded } from '../../report/round';
import type { ColumnSummary } from '../../protocol/analysis';
import { grouped } from '../../protocol/words';
import type { Resource } from '../sources/source';

/** What a link in a hover opens. A selection is not spelt out: it is still the editor's when the link is clicked. */
interface HoverLink {
  command: keyof typeof LINKS;
  uri: string;
  selected: boolean;
  column: string;
}

export const DRIFT = 'The values drift from one to the next, and the error allows for that.';

const COMMAND = 'stima.openFromHover';
const LINKS = { gaussian: 'Gaussian', distribution: 'Fit distribution', analyze: 'More…' };
const CHART = { width: 300, height: 44 };

export function hoverContent(summary: ColumnSummary, source: Resource): vscode.MarkdownString {
  const { name, unit, n, missing, mean, sd, min, median, max, sampled, drifts } = summary;
  const title = source.selection && /^(values?|column \d+)$/i.test(name) ? 'Selection' : name;
  const facts = [unit && `in ${unit}`, counted(n, 'value'), `${grouped(missing)} missing`];
  const moments = figures({ Mean: rounded(mean).estimate, SD: plain(sd ?? 0, 3) });
  const order = figures({
    Min: plain(min, 10),
    [sampled ? 'Median of a sample' : 'Median']: plain(median, 10),
    Max: plain(max, 10),
  });
  const links = Object.entries(LINKS).map(([command, label]) => {
    const link = { command, uri: source.uri, selected: source.selection !== undefined, column: name };
    // VS Code decodes a command's arguments twice, which base64url survives.
    const argument = Buffer.from(JSON.stringify(link)).toString('base64url');
    return `[${label}](command:${COMMAND}?${encodeURIComponent(JSON.stringify([argument]))})`;
  });
  const heading = [
    `**${escapeMarkdown(title.trim())}**`,
    ...facts.flatMap((fact) => (fact ? [escapeMarkdown(fact)] : [])),
  ].join(' · ');
  const content = new vscode.MarkdownString(
    [heading, moments, ...(drifts ? [DRIFT] : []), histogramImage(summary.bars), order, links.join(' · ')].join('\n\n'),
  );
  content.isTrusted = { enabledCommands: [COMMAND] };
  return content;
}

export function decodeLink(argument: unknown): HoverLink {
  return JSON.parse(Buffer.from(String(argument), 'base64url').toString()) as HoverLink;
}

function figures(values: Record<string, string>): string {
  return Object.entries(values)
    .map(([label, value]) => `${label} **${value}**`)
    .join(' &ensp; ');
}

/** An image cannot see the theme, so its blue is one that shows on dark and on light. */
function histogramImage(bars: number[]): string {
  const { width, height } = CHART;
  const [step, tallest] = [width / bars.length, Math.max(...bars)];
  const path = bars.map((bar, i) => {
    const rise = bar > 0 ? Math.max(((height - 1) * bar) / tallest, 1.5) : 0;
    return `M${(i * step).toFixed(1)} ${height - 1}v-${rise.toFixed(1)}h${(step - 1).toFixed(1)}V${height - 1}z`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><path fill="#3b8eea" d="${path.join('')}"/><path stroke="#888" d="M0 ${height - 0.5}H${width}"/></svg>`;
  return `![Histogram](data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')})`;
}
