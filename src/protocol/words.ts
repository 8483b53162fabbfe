// Intl does both, but its first use costs more than a small analysis does.

/** "a", "a and b", "a, b and c". */
export function listed(names: string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

/** A count with its thousands marked: "1,024". */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** The first few names in quotes, and how many more there are. */
export function quotedList(names: string[], most: number = 12): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : '';
  return (
    names
      .slice(0, most)
      .map((name) => `"${name}"`)
      .join(', ') + rest
  );
}

/** "time" for "time (s)", "time [s]" and "time / s". */
export function withoutUnit(name: string): string {
  return name.replace(/(?<=\S)(?: ?[([][^([]*[)\]]| \/ \S+)$/, '');
}

/** The small Greek letters by their names, which are also TeX's. Omicron has none there. */
export const GREEK_LETTERS: ReadonlyMap<string, string> = new Map(
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon phi chi psi omega'
    .split(' ')
    .flatMap((name, i) => (name === '-' ? [] : [[name, String.fromCodePoint(0x3b1 + i)] as const])),
);
