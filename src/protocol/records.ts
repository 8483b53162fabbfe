export function filterRecord<T>(
  record: Record<string, T>,
  keeps: (value: T, name: string) => unknown,
): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([name, value]) => keeps(value, name)));
}

export function mapRecord<T, U>(record: Record<string, T>, map: (value: T, name: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));
}
