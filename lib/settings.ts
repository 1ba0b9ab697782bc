import type { VariablePlace } from "./intent";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type Options = Record<string, Json>;

export const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

/** Stands in for a secret. Sent back unchanged it keeps the stored value; it is never written. */
export const MASK = "••••••";

export const FROM_ENTRY = "the hook's entry";

/** A variable that a hook needs, reads or is given. Values are write-only, so none is here. */
export interface Variable {
  name: string;
  required: boolean;
  /** It is in `.env` or `env.vars`, which every hook shares, and this hook shows no sign of using it. */
  unrelated: boolean;
  /** The handler reads it from `process.env`, which an entry's `env` never reaches. */
  readFromProcess: boolean;
  /** In words, such as `FROM_ENTRY` or "`~/.openclaw/.env`". Null if it is unset or blank everywhere. */
  satisfiedFrom: string | null;
  /** Where it is written among the places that can be edited. `reference` is the whole value if that is a `${VAR}`. */
  stored: { place: VariablePlace; reference: string | null }[];
}

/** The props of the form for one bundled hook's options. */
export interface OptionsFormProps {
  /** With the unsaved edits laid over them. */
  options: Options;
  /** `undefined` removes the option. */
  setOption: (key: string, value: Json | undefined) => void;
}

export interface HookSettings {
  /** The hook's key under `hooks.internal.entries`. */
  key: string;
  /** Which bundled hook's form applies, if any. */
  form: "bootstrap-extra-files" | "session-memory" | "boot-md" | "command-logger" | null;
  /** Its entry as written, less `enabled` and `env`, with `${VAR}` left in place and secrets masked. */
  options: Options;
  variables: Variable[];
  dotenvFile: string;
}

export interface AllHooksSettings {
  /** Null where the key is not set. */
  master: boolean | null;
  /** In a sentence, which hooks the config selects now. */
  selection: string;
  /** As written. */
  extraDirs: string[];
}

export const MAX_PREVIEWED_HOOKS = 200;

/** What an extra folder would bring. */
export interface FolderPreview {
  dir: string;
  exists: boolean;
  hooks: { name: string; emoji: string | null; events: string[]; remark: string | null }[];
}
