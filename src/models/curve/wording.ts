/** "a", "a and b", "a, b and c". */
export function listed(names: string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names.join('');
}

/** A number in a sentence, to at most six digits. */
export function brief(value: number): string {
  return String(Number(value.toPrecision(6)));
}
