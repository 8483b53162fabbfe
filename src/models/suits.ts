import type { ColumnInfo } from '../protocol/reading';

export function hasNumbers(columns: ColumnInfo[]): boolean {
  return columns.some(({ numeric }) => numeric);
}

export function hasCounts(columns: ColumnInfo[]): boolean {
  return columns.some(({ numeric, counts }) => numeric && counts);
}
