import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { inputName, savedInput, type SavedInput } from "@/lib/test-run";
import { explained, replaceFile } from "@/server/changes/write";
import { Failure, refuse } from "@/server/errors";
import { listFolder, readJson } from "@/server/files";
import { hashOf } from "@/server/hash";
import type { Mask } from "@/server/mask";
import { didYouMean } from "@/server/wording";
import { mapFields } from "./json-text";

const MAX_INPUTS = 200;

const storedInput = savedInput.extend({ savedAt: z.iso.datetime() });

const digest = (text: string) => hashOf(text, 16);

/** On reading too, since a value may have become a secret after it was saved. */
function masked({ input, ...saved }: SavedInput, mask: Mask): SavedInput {
  return { ...saved, input: { sessionKey: mask(input.sessionKey), context: mapFields(input.context, mask) } };
}

/** One target's named inputs, each in a file that only its owner can read. They outlive the history. */
export class SavedInputs {
  private readonly dir: string;

  constructor(
    dataDir: string,
    target: string,
    private readonly currentMask: () => Mask,
  ) {
    this.dir = path.join(dataDir, "inputs", digest(target));
  }

  /** By name. A damaged file costs its own input and no other. */
  list(): SavedInput[] {
    const mask = this.currentMask();
    return listFolder(this.dir)
      .filter(({ name }) => name.endsWith(".json"))
      .flatMap(({ name }) => storedInput.safeParse(readJson(path.join(this.dir, name))).data ?? [])
      .map((saved) => masked(saved, mask))
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  find(name: string): SavedInput {
    const all = this.list();
    const found = all.find((saved) => saved.name === name.trim().normalize());
    if (found) return found;
    const names = all.map((saved) => saved.name);
    throw new Failure("not-found", `There is no saved input named \`${name}\`.${didYouMean(name, names)}`);
  }

  async save({ name, event, input }: Omit<SavedInput, "savedAt">): Promise<SavedInput> {
    if (!inputName.safeParse(name).success) refuse("A saved input's name has 1 to 80 characters.");
    const savedAt = new Date().toISOString();
    const saved = masked({ name: name.trim().normalize(), event, input, savedAt }, this.currentMask());
    if (this.list().filter((other) => other.name !== saved.name).length >= MAX_INPUTS)
      refuse(`Up to ${MAX_INPUTS} inputs can be saved. Delete one first.`);
    const file = this.fileOf(saved.name);
    await explained(this.dir, mkdir(this.dir, { recursive: true, mode: 0o700 }));
    await explained(file, replaceFile(file, JSON.stringify(saved)));
    return saved;
  }

  async forget(name: string): Promise<void> {
    const file = this.fileOf(this.find(name).name);
    await explained(file, rm(file, { force: true }));
  }

  private fileOf(name: string): string {
    return path.join(this.dir, `${digest(name)}.json`);
  }
}
