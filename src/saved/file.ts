import { createScanner, getNodeValue, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { DECLARATIONS } from '../engine/engine';
import { checkRequest } from '../engine/request';
import type { Request } from '../protocol/request';
import { isRefusal, type Note } from '../protocol/result';
import type { Fault, Place } from '../protocol/saved';

export const VERSION = 1;

/** A `NAME.stima.json`, as far as it can be read. */
export interface SavedFile {
  text: string;
  /** In the order of the file. */
  analyses: Map<string, SavedAnalysis>;
  /** Those that belong to no one analysis. */
  faults: Fault[];
}

/** It has a request of the right shape, or else a fault. */
export type SavedAnalysis = { name: string; place: Place; node: Node } & (
  { request: Request; fault?: undefined } | { request?: undefined; fault: Fault }
);

const TOP_KEYS = ['$schema', 'version', 'analyses'];
const REQUEST_KEYS = ['model', 'data', 'columns', 'format', 'prepare', 'options'];

const SYNTAX: Record<string, string | undefined> = {
  CommaExpected: 'A comma is missing before this.',
  ColonExpected: 'A colon is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  PropertyNameExpected: 'A name in double quotes must come here.',
  ValueExpected: 'A value must come here.',
  EndOfFileExpected: 'This comes after the last closing }.',
  UnexpectedEndOfString: 'This text has no closing quote.',
  UnexpectedEndOfComment: 'This comment has no end.',
  InvalidEscapeCharacter: 'A backslash must be doubled. In a path, write / for it.',
};

export function parseSaved(source: string): SavedFile {
  const text = source.replace(/^\uFEFF/, '');
  const { root, errors } = treeOf(text);
  const faultAt = (offset: number, code: string, message: string): Fault => ({
    code,
    message,
    ...placeAt(text, offset),
  });
  const syntaxFault = ({ offset, error }: ParseError): Fault =>
    faultAt(offset, 'syntax', SYNTAX[printParseErrorCode(error)] ?? 'This is not JSON.');
  const file: SavedFile = { text, analyses: new Map(), faults: [] };
  const [version, list] = ['version', 'analyses'].map((key) => valueOf(root, key));

  // A later version may give the same keys another meaning, so none of its analyses is run.
  if (version?.type === 'number' && version.value > VERSION) {
    const message = `This file has version ${version.value}, and this Stima reads version ${VERSION}. Update Stima.`;
    return { ...file, faults: [faultAt(version.offset, 'newer-version', message)] };
  }
  if (errors.length === 0) {
    const stray = propertiesOf(root).find(({ key }) => !TOP_KEYS.includes(key));
    if (version?.value !== VERSION)
      file.faults.push(faultAt(version?.offset ?? 0, 'bad-file', `The file needs "version": ${VERSION}.`));
    if (list?.type !== 'object')
      file.faults.push(faultAt(list?.offset ?? 0, 'bad-file', 'The file needs "analyses": names with a request each.'));
    if (file.faults.length > 0) return file;
    if (stray) file.faults.push(faultAt(stray.offset, 'bad-file', `"${stray.key}" must be inside "analyses".`));
  }

  for (const { key: name, offset, node, error } of errors.length > 0 ? salvaged(text) : propertiesOf(list)) {
    const request = JSON.parse(JSON.stringify(getNodeValue(node))) as Request;
    const shape = checkRequest(request);
    const known = { name, node, place: placeAt(text, offset) };
    const fault = file.analyses.has(name)
      ? faultAt(offset, 'same-name', `Two analyses are called "${name}". Rename one.`)
      : error
        ? syntaxFault(error)
        : isRefusal(shape) && faultIn(file, known, shape.reason);
    file.analyses.set(name, fault ? { ...known, fault: { ...fault, analysis: name } } : { ...known, request });
  }
  const outside = errors.slice(0, 1).map(syntaxFault);
  const isTold = ({ line }: Fault): boolean =>
    [...file.analyses.values()].some(({ fault }) => fault?.code === 'syntax' && fault.line === line);
  file.faults.push(...outside.filter((fault) => !isTold(fault)));
  return file;
}

/** A refusal at the key or the value that it is about, or else at the analysis's name. */
export function faultIn(
  { text }: SavedFile,
  { name, node, place }: Pick<SavedAnalysis, 'name' | 'node' | 'place'>,
  { code, message, formula }: Note,
): Fault {
  const strings = stringsIn(node);
  const [sentence] = message.split(/(?<=\.) (?=[A-Z])/);
  const quoted = [...sentence.matchAll(/"([^"]*)"|“([^”]*)”/g)].map((match) => match[1] ?? match[2]).reverse();
  const files = stringsIn(propertyOf(node, 'data')).map(({ value }) => value as string);
  const wanted = [
    formula,
    ...quoted.flatMap((word) => [word, word.split('.').at(-1)]),
    ...files.filter((file) => file.includes('.') && message.includes(file.replace(/.*\//, ''))),
  ];
  const found = wanted.flatMap((word) => strings.find(({ value }) => value === word) ?? []).at(0);
  return { analysis: name, code, message, ...(found ? placeAt(text, found.offset) : place) };
}

export function treeOf(text: string): { root?: Node; errors: ParseError[] } {
  const errors: ParseError[] = [];
  return { root: parseTree(text, errors, { allowTrailingComma: true }), errors };
}

export function propertyOf(object: Node | undefined, key: string): Node | undefined {
  return object?.type === 'object'
    ? object.children?.findLast(({ children }) => children?.[0].value === key)
    : undefined;
}

export function valueOf(object: Node | undefined, key: string): Node | undefined {
  return propertyOf(object, key)?.children?.[1];
}

interface Property {
  key: string;
  offset: number;
  node: Node;
  error?: ParseError;
}

function propertiesOf(object: Node | undefined): Property[] {
  const properties = object?.type === 'object' ? (object.children ?? []) : [];
  return properties.flatMap(({ offset, children: [key, node] = [] }) =>
    node ? [{ key: key.value as string, offset, node }] : [],
  );
}

/**
 * After a syntax error the tree cannot be trusted: one lost brace puts every later analysis inside another. So each
 * `"name": {` is parsed on its own, and is an analysis if it names a model.
 */
function salvaged(text: string): Property[] {
  const scanner = createScanner(text, true);
  const tokens: { offset: number; sign: string; value: string }[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset();
    tokens.push({ offset, sign: text[offset], value: scanner.getTokenValue() });
  }
  return tokens.flatMap(({ offset, sign, value: key }, i) => {
    const start = tokens.slice(i + 1, i + 3).find((token) => token.sign !== ':');
    if (sign !== '"' || start?.sign !== '{' || REQUEST_KEYS.includes(key)) return [];
    const { root: node, errors } = treeOf(text.slice(start.offset).padStart(text.length));
    const model = valueOf(node, 'model')?.value as unknown;
    if (!node || !DECLARATIONS.some(({ id }) => id === model)) return [];
    const end = node.offset + node.length;
    // A brace too many ends an analysis early, and it must not run without its later parts.
    const next = tokens.find((token) => token.offset >= end && token.sign === '"');
    const isCut = next && REQUEST_KEYS.includes(next.value);
    const error = errors.find((each) => each.offset < end) ?? (isCut ? errors.at(0) : undefined);
    return [{ key, offset, node, error }];
  });
}

function stringsIn(node: Node | undefined): Node[] {
  return node?.type === 'string' ? [node] : (node?.children?.flatMap(stringsIn) ?? []);
}

function placeAt(text: string, offset: number): Place {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, character: lines[lines.length - 1].length + 1 };
}
