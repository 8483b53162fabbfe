import { closeSync, existsSync, mkdirSync, openSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const FOLDER = path.join(__dirname, '../.cache/bench');

export function dataPath(name: string): string {
  mkdirSync(FOLDER, { recursive: true });
  return path.join(FOLDER, name);
}

/** The path of a generated file. It is written from `chunks` the first time. */
export function dataFile(name: string, chunks: () => Iterable<string | Uint8Array>): string {
  const file = dataPath(name);
  if (existsSync(file)) return file;
  const descriptor = openSync(`${file}.part`, 'w');
  for (const chunk of chunks()) writeFileSync(descriptor, chunk);
  closeSync(descriptor);
  renameSync(`${file}.part`, file);
  return file;
}

/** Gives a file a new modification time, so that nothing Stima has cached of it applies. */
export function touched(file: string): string {
  utimesSync(file, new Date(), new Date());
  return file;
}
