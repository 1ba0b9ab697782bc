import { stripVTControlCharacters } from "node:util";
import type { OutputChunk, TestResult } from "@/lib/test-run";
import { shorten } from "./json-text";

const MAX_SHOWN_LENGTH = 64 * 1024;
const MAX_SHOWN_CHUNKS = 1000;

/** What a process printed. A line stays in one chunk however the streams interleave, so that a mask finds its secret. */
export class OutputLog {
  length = 0;
  private readonly chunks: OutputChunk[] = [];
  private readonly newest = new Map<OutputChunk["stream"], { chunk: OutputChunk; endsLine: boolean }>();

  add({ stream, text }: OutputChunk): void {
    this.length += text.length;
    const own = this.newest.get(stream);
    const goesOn = own && (own.chunk === this.chunks.at(-1) || !own.endsLine);
    const chunk = goesOn ? own.chunk : { stream, text: "" };
    if (!goesOn) this.chunks.push(chunk);
    chunk.text += text;
    this.newest.set(stream, { chunk, endsLine: text.endsWith("\n") });
  }

  /** All of one stream, unmasked. */
  text(stream: OutputChunk["stream"]): string {
    return this.chunks.flatMap((chunk) => (chunk.stream === stream ? chunk.text : [])).join("");
  }

  shown(mask: (text: string) => string): TestResult["output"] {
    const chunks: OutputChunk[] = [];
    let room = MAX_SHOWN_LENGTH;
    for (const { stream, text } of this.chunks.slice(0, MAX_SHOWN_CHUNKS)) {
      if (room <= 0) break;
      const masked = mask(stripVTControlCharacters(text));
      chunks.push({ stream, text: shorten(masked, room) });
      room -= masked.length;
    }
    return { chunks, cut: room < 0 || chunks.length < this.chunks.length };
  }
}
