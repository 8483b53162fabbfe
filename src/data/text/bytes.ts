import type { Bytes } from './scan/window';
import { fileBytes, type FileSource } from './file';
import { pace } from '../../threads/pace';

/** Where bytes are, in a form that can be posted to a worker. */
export type Source = FileSource | { bytes: Uint8Array };

/** How many bytes are copied or encoded between pauses. */
export const STEP = 1 << 20;

export function sizeOf(source: Source): number {
  return 'bytes' in source ? source.bytes.length : source.size;
}

export function bytesOf(source: Source): Bytes {
  if (!('bytes' in source)) return fileBytes(source);
  const { bytes } = source;
  return { read: (position, into) => into.set(bytes.subarray(position, position + into.length)) };
}

export function firstBytes(source: Source, length: number): Buffer {
  const bytes = Buffer.alloc(Math.min(length, sizeOf(source)));
  bytesOf(source).read(0, bytes);
  return bytes;
}

/** Encodes a text a step at a time. A large one goes to shared memory, where workers can read it. */
export async function encode(text: string, signal?: AbortSignal): Promise<Source> {
  const encoder = new TextEncoder();
  const pieces: Uint8Array[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + STEP;
    // The two halves of a surrogate pair stay together.
    if ((text.charCodeAt(end) & 0xfc00) === 0xdc00) end++;
    pieces.push(encoder.encode(text.slice(start, end)));
    await pace(signal);
  }
  return pieces.length === 1 ? { bytes: pieces[0] } : concatenate(pieces, signal);
}

/** Posting bytes that are not shared would copy them for each worker, in one long step. */
export async function shared(source: Source, signal?: AbortSignal): Promise<Source> {
  const isPrivate = 'bytes' in source && !(source.bytes.buffer instanceof SharedArrayBuffer);
  return isPrivate ? concatenate([source.bytes], signal) : source;
}

export async function concatenate(pieces: Uint8Array[], signal?: AbortSignal): Promise<{ bytes: Uint8Array }> {
  const bytes = new Uint8Array(new SharedArrayBuffer(pieces.reduce((size, piece) => size + piece.length, 0)));
  let size = 0;
  for (const piece of pieces) {
    for (let start = 0; start < piece.length; start += STEP) {
      bytes.set(piece.subarray(start, start + STEP), size + start);
      await pace(signal);
    }
    size += piece.length;
  }
  return { bytes };
}
