// Intl does both, but its first use costs more than a small analysis does.

/** "a", "a and b", "a, b and c". */
export function listed(names: string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

/** A count with its thousands marked: "1,024". */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}
