// The system's character sets, for records/encoding/wasm.

export const encoder = new TextEncoder();
export const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** In the order of the C++ `Encoding`. */
const NAMES = ["utf-8", "utf-16le", "utf-16be", "gb18030", "big5", "windows-1252"];
/** What stands for an unassigned code. Under Node, Hong Kong's additions to Big5 are such. */
const FILLERS = [null, null, null, null, /[\ue000-\uf8ff]/, /[\u0080-\u009f]/];
/** @type {TextDecoder[]} */
const decoders = [];
/** @type {Map<string, Uint8Array>[]} */
const inverses = [];

/** Empty if the character is malformed. @type {(encoding: number, bytes: Uint8Array) => string} */
function decode(encoding, bytes) {
  decoders[encoding] ??= new TextDecoder(NAMES[encoding], { ignoreBOM: true });
  // Unless it streams, Node 20 takes Windows-1252 for Latin-1.
  const text = decoders[encoding].decode(bytes, { stream: true }) + decoders[encoding].decode();
  return text.includes("\ufffd") || FILLERS[encoding]?.test(text) ? "" : text;
}

/** JavaScript writes only UTF-8, so every code of up to two bytes is read. @param {number} encoding */
function inverseOf(encoding) {
  const codes = Array.from({ length: 0x10000 }, (_, n) => Uint8Array.of(n >> 8, n & 0xff));
  codes.push(...Array.from({ length: 0x100 }, (_, n) => Uint8Array.of(n)));
  // Of two codes for one character, the first is the usual one.
  return new Map(codes.reverse().map((code) => [decode(encoding, code), code]));
}

/** One character, to or from UTF-8. @type {(from: number, to: number, bytes: Uint8Array) => ArrayLike<number>} */
export function convert(from, to, bytes) {
  if (to === 0) return encoder.encode(decode(from, bytes));
  inverses[to] ??= inverseOf(to);
  return inverses[to].get(utf8.decode(bytes)) ?? [];
}
