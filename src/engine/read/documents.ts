import { LRUCache } from 'lru-cache';
import type { EncodedText } from '../../result/request';
import { refuse, type Refusal } from '../../result/result';
import { findFile, fileBytes } from '../node/file';
import { LineIndex } from './line-index';
import { encode, type Source } from './source';

/** One version of a text or a file. */
export interface Document {
  /** No other document, or version of this one, has the same. */
  id: number;
  source: Source;
  lines: LineIndex;
}

/** Files up to this size are decoded whole, in any encoding. Larger ones are scanned as they are on disk. */
const DECODED_BYTES = 2 * 2 ** 20;
const HELD_BYTES = 256 * 2 ** 20;

/** The documents read lately, known by their content or by what vouches for it. */
export class Documents {
  private count = 0;
  /** Texts are their own keys, so they are held apart from names that could equal one. */
  private readonly texts = new LRUCache<string, Document>({ max: 16, maxSize: HELD_BYTES });
  private readonly named = new LRUCache<string, Document>({ max: 16, maxSize: HELD_BYTES });

  async find(
    data: { text: string } | { file: string } | EncodedText,
    label: string = 'utf-8',
    signal?: AbortSignal,
  ): Promise<Document | Refusal> {
    if ('text' in data)
      return this.texts.get(data.text) ?? this.add(await encode(data.text, signal), this.texts, data.text);
    const decoder = decoderFor(label);
    if (!decoder) return refuse('unknown-encoding', `"${label}" is not an encoding that Stima knows.`);
    if ('utf8' in data) {
      const key = `bytes ${data.identity}`;
      return this.named.get(key) ?? this.add({ bytes: data.utf8 }, this.named, key);
    }

    const file = await findFile(data.file, decoder.encoding);
    const key = `file ${file.version} ${file.encoding} ${file.path}`;
    const known = this.named.get(key);
    if (known) return known;
    const cache = file.isFresh ? undefined : this.named;
    if (file.size > DECODED_BYTES) {
      if (!file.encoding.startsWith('utf-16')) return this.add(file, cache, key);
      return refuse(
        'large-utf-16',
        'A UTF-16 file over 2 MB cannot be read from disk. Open it in the editor, or save it as UTF-8.',
      );
    }
    const bytes = new Uint8Array(file.size);
    fileBytes(file).read(0, bytes);
    return this.add(await encode(decoder.decode(bytes), signal), cache, key);
  }

  private add(source: Source, cache: LRUCache<string, Document> | undefined, key: string): Document {
    const document = { id: ++this.count, source, lines: new LineIndex(source) };
    cache?.set(key, document, { size: 1 + 2 * key.length + ('bytes' in source ? source.bytes.length : 0) });
    return document;
  }
}

function decoderFor(label: string): InstanceType<typeof TextDecoder> | undefined {
  try {
    return new TextDecoder(label);
  } catch {
    return undefined;
  }
}
