/** Prints a Markdown table under a heading. */
export function printTable(title: string, header: string[], rows: string[][]): void {
  const widths = header.map((name, i) => Math.max(name.length, ...rows.map((row) => row[i].length)));
  const line = (cells: string[]): string => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  console.log(`\n## ${title}\n\n${[header, rule, ...rows].map(line).join('\n')}`);
}

/** Prints races by name: Stima's time, and each peer's with how many times faster Stima is. */
export function printRaces(title: string, races: Record<string, Record<string, number>>): void {
  const [own, ...peers] = [...new Set(Object.values(races).flatMap(Object.keys))];
  const cell = (times: Record<string, number>, peer: string): string =>
    peer in times ? versus(times[peer], times[own]) : '';
  const rows = Object.entries(races).map(([name, times]) => [
    name,
    milliseconds(times[own]),
    ...peers.map((peer) => cell(times, peer)),
  ]);
  const means = peers.map((peer) => {
    const logs = Object.values(races).flatMap((times) => (peer in times ? [Math.log(times[peer] / times[own])] : []));
    return ratio(Math.exp(logs.reduce((sum, log) => sum + log) / logs.length));
  });
  printTable(title, ['', own, ...peers], rows.length > 1 ? [...rows, ['Geometric mean', '', ...means]] : rows);
}

export function milliseconds(ms: number): string {
  return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
}

/** A peer's time, with how many times faster Stima is. */
export function versus(peer: number, own: number): string {
  return `${milliseconds(peer)} (${ratio(peer / own)})`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

export function speed(bytes: number, ms: number): string {
  return `${megabytes((1000 * bytes) / ms)}/s`;
}

export function ratio(value: number): string {
  return `${value.toFixed(value < 10 ? 2 : 0)}×`;
}
