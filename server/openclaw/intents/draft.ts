import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Json } from "@/lib/settings";
import { TextDraft } from "@/server/changes/draft";
import { setValues } from "@/server/changes/json5/edit-many";
import { removeKey } from "@/server/changes/json5/remove";
import { renameKey } from "@/server/changes/json5/rename";
import { readSnapshot, textsIn } from "@/server/changes/snapshot";
import type { FileEdit } from "@/server/changes/write";
import { refuse } from "@/server/errors";
import { isInside } from "@/server/files";
import { showPath, type Host } from "@/server/host";
import { narrowed, placeToWrite, withAssignment, writtenValue, type Assignment } from "../config/assign";
import { ConfigError } from "../config/error";
import { MAX_CONFIG_BYTES } from "../config/parse";
import { readConfig, type Config } from "../config/read";
import { descend, lookUp, showKey, valueOf } from "../config/tree";
import { fillIn, readOutline, type Install } from "../install";
import { recorderFolder } from "../recorder/places";

const MANY_KEYS = 20;

/** Edits to an install's files, held in memory and readable as if they had been made. */
export class Draft extends TextDraft {
  private readonly folders = new Map<string, FileEdit>();
  private readonly folderTexts = new Map<string, string | null>();
  private current: Config | null;

  constructor(private readonly install: Install) {
    super({
      maxMiB: MAX_CONFIG_BYTES / 2 ** 20,
      show: (file) => showPath(install.host, file),
      known: install.config.texts,
    });
    this.current = install.config;
  }

  /** The install as it would be. Refuses a draft that OpenClaw would reject. */
  async readBack(): Promise<Install> {
    const { config, install } = this;
    return fillIn(readOutline({ ...install.host, drafts: config.host.drafts }, config), install);
  }

  private get host(): Host {
    return { ...this.install.host, drafts: new Map([...this.originals, ...this.folderTexts, ...this.texts]) };
  }

  get config(): Config {
    try {
      return (this.current ??= readConfig(this.host));
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      refuse(`OpenClaw would reject the result, so nothing is written. ${error.problem.message}`);
    }
  }

  override write(file: string, text: string | null): void {
    super.write(file, text);
    this.current = null;
  }

  /** A snapshot of the folder as it is on disk, or null if there is none. */
  readFolder(dir: string, without?: string): string | null {
    const edit = this.folders.get(dir);
    return edit ? edit.before : readSnapshot(dir, without);
  }

  /** Makes a whole folder that is not there from a snapshot, or with null removes one. */
  writeFolder(dir: string, after: string | null, without?: string): void {
    const before = this.readFolder(dir, without);
    if (before === after) return;
    if (before !== null && after !== null) refuse(`${showPath(this.host, dir)} exists already.`);
    this.folders.set(dir, { path: dir, before, after, folder: true, without });
    // Discovery takes a HOOK.md that is drafted away as the sign that its folder is gone.
    for (const file of [join(dir, "HOOK.md"), ...textsIn(dir, before).keys()])
      this.folderTexts.set(file, null);
    for (const [file, text] of textsIn(dir, after)) this.folderTexts.set(file, text);
    this.current = null;
  }

  /** Folders first, so that a reload finds them settled. Then files, in the order in which they were first written to. */
  override edits(): FileEdit[] {
    const ownFolder = recorderFolder(this.install.paths);
    const files = super
      .edits()
      .map((edit) => (isInside(ownFolder, edit.path) ? { ...edit, generated: true } : edit));
    return [...this.folders.values(), ...files];
  }

  /** Sets and removes config keys, wherever they are written, and makes sure that nothing else moved. */
  assign(assignments: Assignment[]): void {
    const before = writtenValue(this.config, []);
    const intended = assignments.reduce(withAssignment, before);
    const needed = this.grouped(narrowed(before, { keys: [], value: intended }), intended);

    for (const { keys, value } of needed) if (value === undefined) this.remove(keys);
    // Working out every place before the first write saves reading the config again after each.
    const writes = needed.flatMap(({ keys, value }) =>
      value === undefined ? [] : [this.prepare(keys, value)],
    );
    for (const file of new Set(writes.map(({ file }) => file))) {
      const edits = writes
        .filter((write) => write.file === file)
        .map(({ path, value }) => ({ path: path.map(String), value }));
      this.write(file, setValues(this.read(file) ?? "{\n}\n", edits));
    }
    this.expect(intended, needed[0]?.keys ?? []);
  }

  rename(keys: string[], name: string): void {
    const moved = [
      { keys, value: undefined },
      { keys: keys.with(-1, name), value: writtenValue(this.config, keys) },
    ];
    const intended = moved.reduce(withAssignment, writtenValue(this.config, []));
    this.editEverywhere(keys, (text, path) => renameKey(text, path, name));
    this.expect(intended, keys);
  }

  /** Lists from several includes are joined, so only the last file's part of one can be set. */
  private prepare(keys: string[], value: Json) {
    const { node, rest } = descend(this.config.tree, keys);
    if (rest.length > 0 || node.kind !== "array" || !Array.isArray(value))
      return { ...placeToWrite(this.config, keys), value };

    const inherited = node.items.filter(
      ({ origin, includedAt }) => (includedAt ?? origin).file !== node.origin.file,
    );
    const place = placeToWrite(this.config, keys);
    if (inherited.every((item, index) => isDeepStrictEqual(valueOf(item), value[index]))) {
      return { ...place, value: value.slice(inherited.length) };
    }
    this.remove(keys);
    return { ...place, value };
  }

  private remove(keys: string[]) {
    this.editEverywhere(keys, removeKey);
  }

  /** In every file that has the key, or an earlier include's value would take its place. */
  private editEverywhere(keys: string[], edit: (text: string, path: string[]) => string) {
    for (;;) {
      const { node, rest } = descend(this.config.tree, keys);
      if (rest.length > 0) return;
      const { file, path } = node.includedAt ?? node.origin;
      const text = this.read(file) ?? "";
      const edited = path.length > 0 ? edit(text, path.map(String)) : text;
      if (edited === text) return;
      this.write(file, edited);
    }
  }

  private expect(intended: Json | undefined, keys: string[]) {
    if (isDeepStrictEqual(writtenValue(this.config, []), intended)) return;
    refuse(
      `${showKey(keys)} cannot be changed alone, because of how its files include each other. Edit it by hand.`,
    );
  }

  /** Many keys below a parent that this draft has made are far quicker to write as one value. */
  private grouped(needed: Assignment[], intended: Json | undefined): Assignment[] {
    if (needed.length < MANY_KEYS) return needed;
    const tops = needed.map(({ keys }) =>
      keys.slice(0, keys.length - descend(this.install.config.tree, keys).rest.length + 1),
    );
    return [...new Map(tops.map((keys) => [JSON.stringify(keys), keys])).values()].map((keys) => ({
      keys,
      value: lookUp(intended, keys) as Json | undefined,
    }));
  }
}
