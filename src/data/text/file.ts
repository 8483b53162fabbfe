import { closeSync, fstatSync, openSync, readSync, type BigIntStats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Bytes } from './scan/window';

/** A file as it was when it was first looked at. */
export interface FileSource {
  path: string;
  size: number;
  /** Changes whenever the file does. */
  version: string;
  /** Written so recently that another write might leave its times as they are. */
  isFresh: boolean;
}

/** Whether an error says that a file cannot be read, or has changed. Its class would not survive a worker. */
export function isFileError(error: unknown): error is Error & { cause: string } {
  const cause = (error as Error | undefined)?.cause;
  return cause === 'file-unreadable' || cause === 'file-changed';
}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
};

export async function findFile(file: string): Promise<FileSource> {
  const path = resolve(file);
  const stats = await stat(path, { bigint: true }).catch((error: unknown) => {
    throw unreadable(file, error);
  });
  if (!stats.isFile()) {
    throw unreadable(file, { message: stats.isDirectory() ? 'it is a folder' : 'it is not a regular file' });
  }
  // Some file systems keep times to two seconds; the others to a clock tick.
  const tick = stats.mtimeNs % 10_000_000n === 0n ? 2000 : 20;
  const isFresh = Math.abs(Date.now() - Number(stats.ctimeMs)) < tick;
  return { path, size: Number(stats.size), version: versionOf(stats), isFresh };
}

/** Each read opens the file by name and checks its version afterwards, so no bytes of a changed file get through. */
export function fileBytes({ path, version }: FileSource): Bytes {
  const changed = (how: string): Error =>
    new Error(`${path} was ${how} while it was being read. Try again.`, { cause: 'file-changed' });
  const read = (position: number, into: Uint8Array): void => {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, 'r');
      for (let filled = 0, count = -1; filled < into.length && count !== 0; filled += count) {
        count = readSync(descriptor, into, filled, into.length - filled, position + filled);
      }
      if (versionOf(fstatSync(descriptor, { bigint: true })) !== version) throw changed('changed');
    } catch (error) {
      if (isFileError(error)) throw error;
      throw (error as NodeJS.ErrnoException).code === 'ENOENT' ? changed('deleted or moved') : unreadable(path, error);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  };
  return { read };
}

/** Without the device, which `stat` and `fstat` give differently in some versions of libuv on Windows. */
export function versionOf({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return [ino, size, mtimeNs, ctimeNs].join(':');
}

function unreadable(file: string, error: unknown): Error {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new Error(`Cannot read ${file}: ${CAUSES[code] ?? message}.`, { cause: 'file-unreadable' });
}
