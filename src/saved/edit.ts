import { isDeepStrictEqual } from 'node:util';
import { createScanner, type Node } from 'jsonc-parser';
import type { Request } from '../protocol/request';
import { propertyOf, treeOf, valueOf, VERSION } from './file';

// jsonc-parser's own `modify` deletes the comments around a property that it removes, and moves a line's trailing
// comment to the property that it adds.

type Entries = Record<string, unknown>;

export const EMPTY_FILE = `{\n  "version": ${VERSION},\n  "analyses": {}\n}\n`;
/** Each of their entries may use those before it, so their order is part of their meaning. */
const ORDERED = ['derived', 'define'];

/**
 * The text with a request saved under a name. `before` is what the text already says there, in the same form: only
 * what differs from it is rewritten, so comments and layout stay. The text must be free of syntax errors.
 */
export function withAnalysis(text: string, name: string, request: Request, before?: Request): string {
  return rewritten(text, ['analyses', name], request, before);
}

/** The text with lines of comment above an analysis that starts its own line. */
export function withComment(text: string, name: string, lines: string[]): string {
  const property = propertyOf(valueOf(treeOf(text).root, 'analyses'), name) as Node;
  const { margin } = layoutAt(text, property);
  return splice(text, property.offset, 0, lines.map((line) => `// ${line}${margin}`).join(''));
}

/** A form that is equal for requests that differ only in the order of keys where that means nothing. */
export function canonical(value: unknown, key: string = ''): unknown {
  if (!isEntries(value)) return value;
  const entries = Object.entries(value).map(([name, entry]) => [name, canonical(entry, name)] as const);
  return { entries: ORDERED.includes(key) ? entries : entries.sort(([a], [b]) => (a < b ? -1 : 1)) };
}

function rewritten(text: string, path: string[], value: unknown, before: unknown): string {
  const key = path[path.length - 1];
  if (isDeepStrictEqual(canonical(value, key), canonical(before, key))) return text;
  const parent = path.slice(0, -1).reduce(valueOf, treeOf(text).root) as Node;
  const property = propertyOf(parent, key);
  const node = property?.children?.[1];
  if (value === undefined) return property ? without(text, property) : text;
  const isAnalysis = path.length === 2;
  if (!node) return withProperty(text, parent, key, value, isAnalysis);
  if (!isEntries(value) || !isEntries(before) || node.type !== 'object' || !canBePatched(path, value, before))
    return splice(text, node.offset, node.length, printed(value, isAnalysis ? layoutAt(text, property) : undefined));
  const own = (entries: Entries, name: string): unknown => (Object.hasOwn(entries, name) ? entries[name] : undefined);
  return [...new Set([...Object.keys(value), ...Object.keys(before)])].reduce(
    (soFar, name) => rewritten(soFar, [...path, name], own(value, name), own(before, name)),
    text,
  );
}

/** New entries go to the end. Data is one of several kinds, never a mixture. */
function canBePatched(path: string[], value: Entries, before: Entries): boolean {
  const keys = Object.keys(value);
  const patched = [...new Set([...Object.keys(before).filter((key) => keys.includes(key)), ...keys])];
  if (path.length === 3 && path[2] === 'data') return false;
  return !ORDERED.includes(path[path.length - 1]) || isDeepStrictEqual(patched, keys);
}

interface Layout {
  /** A line break and the indentation of the line in hand. */
  margin: string;
  step: string;
}

function layoutAt(text: string, { offset }: Node): Layout {
  const indentation = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
  return {
    margin: (text.includes('\r\n') ? '\r\n' : '\n') + indentation,
    step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ',
  };
}

/** On a line of its own, unless the object is written on one line. */
function withProperty(text: string, object: Node, key: string, value: unknown, isAnalysis: boolean): string {
  const [last, close] = [object.children?.at(-1), object.offset + object.length - 1];
  const end = text.slice(0, close).trimEnd().length;
  const outer = layoutAt(text, object);
  const isOnLines = isAnalysis || text.slice(end, close).includes('\n');
  const layout = { ...outer, margin: outer.margin + outer.step };
  const entry = `${JSON.stringify(key)}: ${printed(value, isAnalysis ? layout : undefined)}`;
  const added = splice(text, end, close - end, isOnLines ? layout.margin + entry + outer.margin : ` ${entry} `);
  return last && commaAfter(text, last) === undefined ? splice(added, last.offset + last.length, 0, ',') : added;
}

function without(text: string, property: Node): string {
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1] as Node | undefined;
  const [after, before] = [commaAfter(text, property), previous && commaAfter(text, previous)];
  const rest = (after === undefined ? text : splice(text, after, 1, '')).slice(property.offset + property.length);
  // The line goes too, unless a comment or another property is left on it.
  const head = text
    .slice(0, property.offset)
    .replace(/^[ \t]*\r?\n/.test(rest) ? /(?:\r?\n)?[ \t]*$/ : /(?<=\S)[ \t]+$/, '');
  return (
    (after === undefined && before !== undefined ? splice(head, before, 1, '') : head) +
    (/\n[ \t]*$/.test(head) ? rest.replace(/^ /, '') : rest)
  );
}

function commaAfter(text: string, { offset, length }: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset + length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** With a layout, each entry gets a line; all below that stays on it. */
function printed(value: unknown, layout?: Layout): string {
  if (Array.isArray(value)) return `[${value.map((item) => printed(item)).join(', ')}]`;
  if (!isEntries(value)) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, entry]) => `${JSON.stringify(key)}: ${printed(entry)}`);
  if (!layout) return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
  return `{${entries.map((entry) => layout.margin + layout.step + entry).join(',')}${layout.margin}}`;
}

function splice(text: string, offset: number, length: number, content: string): string {
  return text.slice(0, offset) + content + text.slice(offset + length);
}

function isEntries(value: unknown): value is Entries {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
