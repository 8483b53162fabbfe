/** The bytes that the scanner looks for. As an enum they become literals, which its inner loops need. */
export const enum Byte {
  Tab = 0x09,
  LineFeed = 0x0a,
  Return = 0x0d,
  Space = 0x20,
  Quote = 0x22,
  Hash = 0x23,
  Star = 0x2a,
  Plus = 0x2b,
  Comma = 0x2c,
  Minus = 0x2d,
  Point = 0x2e,
  Zero = 0x30,
  One = 0x31,
  Backslash = 0x5c,
  LowerA = 0x61,
  LowerE = 0x65,
  Delete = 0x7f,
}

export function isBlank(byte: Byte): boolean {
  return byte === Byte.Space || byte === Byte.Tab;
}

export function isDigit(byte: number): boolean {
  return (byte ^ Byte.Zero) < 10;
}

export function isAlphanumeric(byte: number): boolean {
  return isDigit(byte) || ((byte | 0x20) - Byte.LowerA) >>> 0 < 26;
}
