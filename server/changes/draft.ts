import { existsSync } from "node:fs";
import { refuse } from "@/server/errors";
import { readText } from "@/server/files";
import type { FileEdit } from "./write";

interface Options {
  maxMiB: number;
  /** A path as a message shows it. */
  show: (file: string) => string;
  /** Texts that have been read already, which the edits must start from. */
  known: Iterable<readonly [string, string | null]>;
}

/** Edits to files, held in memory and readable as if they had been made. A null text stands for no file. */
export class TextDraft {
  protected readonly originals: Map<string, string | null>;
  protected readonly texts = new Map<string, string | null>();

  constructor(private readonly options: Options) {
    this.originals = new Map(options.known);
  }

  read(file: string): string | null {
    if (!this.originals.has(file)) {
      const { maxMiB, show } = this.options;
      const text = readText(file, maxMiB * 1024 * 1024);
      if (text === undefined && existsSync(file))
        refuse(`${show(file)} is over ${maxMiB} MiB, or cannot be read.`);
      this.originals.set(file, text ?? null);
    }
    return (this.texts.has(file) ? this.texts : this.originals).get(file) ?? null;
  }

  write(file: string, text: string | null): void {
    this.read(file);
    this.texts.set(file, text);
  }

  /** In the order in which the files were first written to. */
  edits(): FileEdit[] {
    return [...this.texts]
      .map(([path, after]) => ({ path, before: this.originals.get(path) ?? null, after }))
      .filter(({ before, after }) => before !== after);
  }
}
