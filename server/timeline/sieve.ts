// A Bloom filter of each run of four bytes in a segment's terms. It rules most segments out for a rare word,
// such as an id, at a tenth of the cost of reading their lists.

const GRAM_BYTES = 4;
const HASH_BITS = 17;

/** The last four bytes, which a 32-bit number holds just so. */
const withByte = (gram: number, byte = 0) => (gram << 8) | byte;
const bitOf = (gram: number) => Math.imul(gram, 0x9e3779b1) >>> (32 - HASH_BITS);

export function writeSieve(terms: Uint8Array): Uint8Array {
  const sieve = new Uint8Array(2 ** HASH_BITS / 8);
  for (let at = 0, gram = 0; at < terms.length; at++) {
    gram = withByte(gram, terms[at]);
    const bit = bitOf(gram);
    sieve[bit >> 3] = (sieve[bit >> 3] ?? 0) | (1 << (bit & 7));
  }
  return sieve;
}

/** The bits that a segment which holds the word has set. None for a short word. */
export function sieveBits(word: string): number[] {
  let gram = 0;
  return Array.from(Buffer.from(word), (byte) => bitOf((gram = withByte(gram, byte)))).slice(GRAM_BYTES - 1);
}

export function hasBits(sieve: Uint8Array, bits: number[]): boolean {
  return bits.every((bit) => (sieve[bit >> 3] ?? 0) & (1 << (bit & 7)));
}
