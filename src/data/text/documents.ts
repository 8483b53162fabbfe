import { LRUCache } from 'lru-cache';
import type { TextBytes } from '../../protocol/request';
import { isRefusal, refuse, type Refusal } from '../../protocol/result';
import { pace } from '../../threads/pace';
import { LIMITS } from '../limits';
import { bytesOf, concatenate, encode, sizeOf, STEP, type Source } from './bytes';
import { findFile } from './file';
import { LineIndex } from './line-index';

/** One version of a text or a file, in UTF-8. */
export interface Document {
  /** No other document, or version of this one, has the same. */
  id: number;
  source: Source;
  lines: LineIndex;
}

/** A file up to this size is read in one call and held. */
const SMALL_BYTES = 2 * 2 ** 20;
const HELD_BYTES = 256 * 2 ** 20;

/** The documents read lately, known by their content or by what vouches for it. */
export class Documents {
  private count = 0;
  /** Texts are their own keys, so they are held apart from names that could equal one. */
  private readonly texts = new LRUCache<string, Document>({ max: 16, maxSize: HELD_BYTES });
  private readonly named = new LRUCache<string, Document>({ max: 16, maxSize: HELD_BYTES });

  async find(
    data: { text: string } | { file: string } | TextBytes,
    encoding: string = 'utf8',
    signal?: AbortSignal,
  ): Promise<Document | Refusal> {
    if ('text' in data)
      return this.texts.get(data.text) ?? this.add(await encode(data.text, signal), this.texts, data.text);
    const file = 'file' in data ? await findFile(data.file) : undefined;
    const key = `${encoding} ${'file' in data ? `file ${file?.version} ${file?.path}` : `bytes ${data.identity}`}`;
    const known = this.named.get(key);
    if (known) return known;

    let source: Source | Refusal = file ?? { bytes: (data as TextBytes).bytes };
    if (!/^utf-?8(?:bom)?$/i.test(encoding)) source = await decode(source, encoding, signal);
    else if (file && file.size <= SMALL_BYTES)
      bytesOf(file).read(0, (source = { bytes: new Uint8Array(file.size) }).bytes);
    return isRefusal(source) ? source : this.add(source, file?.isFresh ? undefined : this.named, key);
  }

  clear(): void {
    this.texts.clear();
    this.named.clear();
  }

  private add(source: Source, cache: LRUCache<string, Document> | undefined, key: string): Document {
    const document = { id: ++this.count, source, lines: new LineIndex(source) };
    cache?.set(key, document, { size: 1 + 2 * key.length + ('bytes' in source ? source.bytes.length : 0) });
    return document;
  }
}

/** The one place where bytes in another encoding become text. */
async function decode(source: Source, encoding: string, signal?: AbortSignal): Promise<Source | Refusal> {
  const { encodingExists, getDecoder } = await import('./iconv');
  if (!encodingExists(encoding))
    return refuse('unknown-encoding', `"${encoding}" is not an encoding that Stima knows.`);
  const size = sizeOf(source);
  if (size > LIMITS.decodedBytes)
    return refuse(
      'too-large',
      `A file that is not UTF-8 may be at most ${LIMITS.decodedBytes / 2 ** 30} GB. Save it as UTF-8.`,
    );
  const [decoder, encoder] = [getDecoder(encoding), new TextEncoder()];
  const pieces: Uint8Array[] = [];
  for (let start = 0; start < size; start += STEP / 4) {
    const bytes = new Uint8Array(Math.min(STEP / 4, size - start));
    bytesOf(source).read(start, bytes);
    pieces.push(encoder.encode(decoder.write(bytes)));
    await pace(signal);
  }
  return concatenate([...pieces, encoder.encode(decoder.end() ?? '')], signal);
}
