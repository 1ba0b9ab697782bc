/** A whole number for each row of a segment, as its distance from the least of them. */
export interface Column {
  least: number;
  offsets: Uint8Array | Uint16Array | Uint32Array | Float64Array;
}

/** The least value, and the bytes that an offset takes. */
const HEADER_BYTES = 16;

function arrayOf(width: number) {
  if (width === 8) return Float64Array;
  if (width === 4) return Uint32Array;
  return width === 2 ? Uint16Array : Uint8Array;
}

/** In the narrowest type that holds them, since a query's time goes into reading these bytes. */
export function columnOf(values: number[]): Column {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const offsets = values.map((value) => value - least);
  const width = [1, 2, 4].find((bytes) => offsets.every((offset) => offset < 256 ** bytes)) ?? 8;
  return { least, offsets: new (arrayOf(width))(offsets) };
}

export function writeColumn(values: number[]): Uint8Array {
  const { least, offsets } = columnOf(values);
  const header = Float64Array.of(least, offsets.BYTES_PER_ELEMENT);
  return Buffer.concat([new Uint8Array(header.buffer), new Uint8Array(offsets.buffer)]);
}

export function readColumn({ buffer, byteOffset, length }: Uint8Array<ArrayBuffer>): Column {
  const [least = 0, width = 1] = new Float64Array(buffer, byteOffset, 2);
  const offsets = new (arrayOf(width))(buffer, byteOffset + HEADER_BYTES, (length - HEADER_BYTES) / width);
  return { least, offsets };
}

export const valueAt = ({ least, offsets }: Column, row: number) => least + (offsets[row] ?? 0);
