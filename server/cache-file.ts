import { readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { stat } from "./files";
import { writePrivately } from "./private-file";

const CHECKSUM_BYTES = 4;
const MAX_BYTES = 64 * 1024 * 1024;

/** A value that can be worked out again. Whatever goes wrong with its file costs only that work. */
export class CacheFile<Value> {
  /** `maker` names all the code that the value depends on. What any other maker wrote counts as absent. */
  constructor(
    private readonly file: string,
    private readonly maker: string,
  ) {}

  read(): Value | undefined {
    const stats = stat(this.file);
    if (!stats?.isFile() || stats.size > MAX_BYTES) return undefined;
    try {
      const bytes = readFileSync(this.file);
      const body = bytes.subarray(CHECKSUM_BYTES);
      if (bytes.readUInt32BE() !== crc32(body)) return undefined;
      const { maker, value } = deserialize(body) as { maker: string; value: Value };
      return maker === this.maker ? value : undefined;
    } catch {
      return undefined;
    }
  }

  write(value: Value): void {
    try {
      const body = serialize({ maker: this.maker, value });
      const checksum = Buffer.alloc(CHECKSUM_BYTES);
      checksum.writeUInt32BE(crc32(body));
      writePrivately(this.file, Buffer.concat([checksum, body]), { flush: false });
    } catch {
      // The next process does the work again.
    }
  }
}
