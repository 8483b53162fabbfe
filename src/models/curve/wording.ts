/** A number in a sentence, to at most six digits. */
export function brief(value: number): string {
  return String(Number(value.toPrecision(6)));
}
