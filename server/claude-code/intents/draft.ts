import { isDeepStrictEqual as isSame } from "node:util";
import type { EditableScope } from "@/lib/claude-code/handlers";
import { TextDraft } from "@/server/changes/draft";
import { isObject } from "@/server/changes/json5/values";
import { modeOf, readPermissions } from "@/server/changes/permissions";
import type { FileEdit } from "@/server/changes/write";
import { Failure, refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import type { ClaudeHost, Flaw, FlawCause, Install } from "../model";
import { allStillParked, damageOf, parkedFile, parseParked, printParked, stillParked } from "../parked";
import type { ParkedHook, ParkedStore } from "../parked";
import { readJsonDocument } from "../read/json";
import { byFile, idAfterEdit, isStray, withMatcher, type HookRef, type NewHook } from "./hook-ref";
import { asJson, hooksIn, isSameHook, settingsIn, specOf, type HookSpec, type PlacedHook } from "./hooks-in";
import { park, release, unpark } from "./parking";
import { differsOnlyBy, withHook, withHookReplaced, withoutHooks, type Difference } from "./settings-text";

/** Edits to settings files and parked hooks. Each one makes sure that no other hook or key has changed. */
export class Draft extends TextDraft {
  readonly storeFile: string;
  private readonly generated = new Set<string>();
  private readonly permissions: FileEdit[] = [];

  constructor(
    readonly install: Install,
    readonly dataDir: string,
  ) {
    super({ maxMiB: 32, show: (file) => showPath(install.host, file), known: [] });
    this.storeFile = parkedFile(dataDir);
  }

  /** For reading the install as it would be. */
  get host(): ClaudeHost {
    return { ...this.install.host, drafts: new Map([...this.originals, ...this.texts]) };
  }

  fileOf(scope: EditableScope): string {
    return this.install.paths.settings[scope];
  }

  /** Null removes it. A `generated` file is Hookscope's own: a review folds it, and its folder goes with the last. */
  writeFile(file: string, text: string | null, { generated = false } = {}): void {
    if (generated) this.generated.add(file);
    this.write(file, text);
  }

  setPermissions(file: string, after: string): void {
    const before = readPermissions(file);
    // The checks take a script that is among the drafts as one that can be run.
    if (modeOf(after) & 0o100) this.read(file);
    if (before !== after) this.permissions.push({ path: file, before, after, permissions: true });
  }

  /** An edit of the text alone, for what is not a hook. Refuses a file that cannot be parsed. */
  editText(file: string, edit: (text: string) => string): void {
    this.write(file, edit(this.settingsText(file)));
  }

  addHook(file: string, { event, matcher, handler, group = {} }: NewHook): void {
    const hook = { event, group: withMatcher(group, matcher), handler: asJson(handler) };
    this.editHooks(file, { added: [hook] }, (text) => withHook(text, hook));
  }

  /** Parked ones too. */
  removeHook(...hooks: HookRef[]): void {
    for (const [file, refs] of byFile(hooks.filter((hook) => hook.parked)))
      this.editStore((store) => {
        const parked = this.parkedIn(store, file, refs);
        store.hooks = store.hooks.filter((hook) => !parked.includes(hook));
      });
    for (const [file, refs] of byFile(hooks.filter((hook) => !hook.parked))) {
      const strays = refs.filter(isStray).map(({ jsonPath }) => jsonPath);
      if (strays.length > 0) this.editText(file, (text) => withoutHooks(text, strays));
      const removed = this.placesOf(
        file,
        refs.filter((hook) => !isStray(hook)),
      );
      const paths = removed.map(({ path }) => path);
      this.editHooks(file, { removed }, (text) => withoutHooks(text, paths));
    }
  }

  /** What is left out stays. `handler` replaces the whole handler, and `file` moves the hook. A parked one stays parked. */
  patchHook(
    hook: HookRef,
    { file = hook.file, matcher, ...parts }: Partial<NewHook> & { file?: string },
  ): void {
    const old = specOf(hook);
    const next: HookSpec = {
      event: parts.event ?? old.event,
      group: withMatcher(parts.group ?? old.group, matcher),
      handler: asJson(parts.handler ?? old.handler),
    };
    if (file === hook.file && isSameHook(old, next) && !isStray(hook)) return;
    if (hook.parked) {
      this.removeHook(hook);
      this.addParked({ id: idAfterEdit(hook, file, next, this.install), file, ...next });
    } else if (file !== hook.file || isStray(hook)) {
      // Added first, so that a kill between two writes leaves it twice and not nowhere.
      this.addHook(file, next);
      this.removeHook(hook);
    } else {
      for (const place of this.placesOf(file, [hook]))
        this.editHooks(file, { added: [next], removed: [place] }, (text) =>
          withHookReplaced(text, place, next),
        );
    }
  }

  /** A hook from a place where Claude Code does not look is not put back there. */
  park(hooks: HookRef[]): void {
    this.store();
    const strays = hooks.filter(isStray);
    this.removeHook(...strays);
    for (const hook of strays) this.addParked({ id: hook.id, file: hook.file, ...specOf(hook) });
    for (const [file, refs] of byFile(hooks.filter((hook) => !isStray(hook)))) {
      const removed = this.placesOf(file, refs);
      this.editHooks(file, { removed }, (text, store) => park(store, file, text, removed));
    }
  }

  unpark(hooks: Pick<HookRef, "id" | "file">[]): void {
    for (const [file, refs] of byFile(hooks)) {
      const added = this.parkedIn(this.store(), file, refs);
      this.editHooks(file, { added }, (text, store) => unpark(store, text, this.parkedIn(store, file, refs)));
    }
  }

  /** Parks a hook that is in no file. */
  addParked({ id, file, event, group, handler }: Omit<ParkedHook, "twins" | "origin">): void {
    const hook = { id, file, event, group, handler };
    const twins = hooksIn(this.read(file)).filter((it) => isSameHook(it, hook)).length;
    this.editStore((store) => {
      this.dropReturned(store, file);
      store.hooks.push({ ...hook, twins });
    });
  }

  /** Of every project. Refuses a damaged store. */
  parked(): ParkedHook[] {
    return allStillParked(this.store().hooks, (file) => this.read(file));
  }

  /** A store that gains a hook is written first, and one that loses a hook last: no kill leaves a hook in neither. */
  override edits(): FileEdit[] {
    const edits = super
      .edits()
      .map((edit) => (this.generated.has(edit.path) ? { ...edit, generated: true } : edit));
    const store = edits.filter(({ path }) => path === this.storeFile);
    const others = [...edits.filter(({ path }) => path !== this.storeFile), ...this.permissions];
    const idsIn = (text: string | null) => parseParked(text)?.hooks.map(({ id }) => id) ?? [];
    const gains = store.some(({ before, after }) => {
      const old = new Set(idsIn(before));
      return idsIn(after).some((id) => !old.has(id));
    });
    return gains ? [...store, ...others] : [...others, ...store];
  }

  private store(): ParkedStore {
    return parseParked(this.read(this.storeFile)) ?? refuse(damageOf(this.storeFile));
  }

  private editStore(edit: (store: ParkedStore) => void): void {
    const store = this.store();
    const before = printParked(store);
    edit(store);
    if (printParked(store) !== before) this.write(this.storeFile, printParked(store));
  }

  private dropReturned(store: ParkedStore, file: string): void {
    const own = store.hooks.filter((hook) => hook.file === file);
    const still = stillParked(own, this.read(file));
    release(
      store,
      own.filter((hook) => !still.includes(hook)),
    );
  }

  private editHooks(
    file: string,
    difference: Difference,
    edit: (text: string, store: ParkedStore) => string,
  ): void {
    const text = this.settingsText(file);
    const apply = (store: ParkedStore) => {
      this.dropReturned(store, file);
      const edited = edit(text, store);
      if (!differsOnlyBy([text, edited], difference))
        refuse(`${this.show(file)} cannot be changed without touching another hook or key. Edit it by hand.`);
      this.refuseToDropShadowed(file, text, edited);
      this.write(file, edited);
      const present = hooksIn(edited);
      for (const hook of store.hooks.filter((it) => it.file === file))
        hook.twins = present.filter((it) => isSameHook(it, hook)).length;
    };
    // A damaged store stops only the changes that need it, and those have been refused by now.
    if (parseParked(this.read(this.storeFile))) this.editStore(apply);
    else apply({ format: 1, hooks: [], originals: {} });
  }

  private flawOf(file: string, cause: FlawCause): Flaw | undefined {
    return this.install.files.find(({ path }) => path === file)?.flaws.find((flaw) => flaw.cause === cause);
  }

  /** A key goes with its last hook, and takes along an earlier key of its name, whose hooks no parsed value shows. */
  private refuseToDropShadowed(file: string, text: string, edited: string): void {
    const flaw = this.flawOf(file, "duplicate-key");
    const shadowedIn = (it: string) => readJsonDocument(it).duplicates.length;
    if (flaw && shadowedIn(edited) < shadowedIn(text))
      refuse(
        `In ${this.show(file)}, ${flaw.message} This change would delete both, so join them by hand first.`,
      );
  }

  private settingsText(file: string): string {
    const excess = this.flawOf(file, "limit");
    if (excess) refuse(`${this.show(file)} was not changed. ${excess.message}`);
    const text = this.read(file);
    if (text?.includes("\0"))
      refuse(`${this.show(file)} is not UTF-8, so nothing was changed. Save it as UTF-8.`);
    if (!isObject(settingsIn(text)))
      refuse(`${this.show(file)} is not a JSON object, so nothing was changed. Correct it first.`);
    return text ?? "";
  }

  private placesOf(file: string, hooks: HookRef[]): (PlacedHook & { id: string })[] {
    const free = new Set(hooksIn(this.settingsText(file)));
    return hooks.map((hook) => {
      const spec = specOf(hook);
      const alike = [...free].filter((it) => isSameHook(it, spec));
      const place = alike.find(({ path }) => isSame(path, hook.jsonPath)) ?? alike[0] ?? this.lost(hook);
      free.delete(place);
      return { ...place, id: hook.id };
    });
  }

  private parkedIn(store: ParkedStore, file: string, hooks: Pick<HookRef, "id" | "file">[]): ParkedHook[] {
    const parked = stillParked(
      store.hooks.filter((it) => it.file === file),
      this.read(file),
    );
    return hooks.map((hook) => parked.find(({ id }) => id === hook.id) ?? this.lost(hook));
  }

  private lost({ id, file }: Pick<HookRef, "id" | "file">): never {
    throw new Failure(
      "conflict",
      `\`${id}\` is not where a hook belongs in ${this.show(file)}. Edit the file by hand.`,
    );
  }

  private show(file: string): string {
    return showPath(this.install.host, file);
  }
}
