import { Parser } from 'saxen';

export type Attributes = Partial<Record<string, string>>;

/** Names come without their namespace prefix. An attribute's value is as it is written, entities and all. */
export interface Visitor {
  open(name: string, attributes: () => Attributes, decode: (text: string) => string): void;
  /** With the text since the last tag opened. */
  close?(name: string, text: string): void;
}

/** Throws if the XML is not well formed, or is cut short. */
export function walkXml(xml: string, visitor: Visitor): void {
  let [text, depth] = ['', 0];
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  new Parser()
    .on('openTag', (name, attributes, decode) => {
      text = '';
      depth++;
      visitor.open(local(name), attributes, decode);
    })
    .on('text', (piece, decode) => (text += decode(piece)))
    .on('cdata', (piece) => (text += piece))
    .on('closeTag', (name) => {
      depth--;
      visitor.close?.(local(name), text);
    })
    .on('error', (error) => {
      throw error;
    })
    .parse(xml);
  if (depth !== 0) throw new Error('The XML ends too soon');
}

/** The decoded attributes of each element of one name, anywhere or `within` another. */
export function elementsOf(xml: string, wanted: string, within?: string): Attributes[] {
  const elements: Attributes[] = [];
  let isWithin = within === undefined;
  walkXml(xml, {
    open(name, attributes, decode) {
      isWithin ||= name === within;
      if (name !== wanted || !isWithin) return;
      const entries = Object.entries(attributes()).map(([key, value = '']) => [key.replace(/^.*:/, ''), decode(value)]);
      elements.push(Object.fromEntries(entries) as Attributes);
    },
    close: (name) => (isWithin &&= name !== within),
  });
  return elements;
}
