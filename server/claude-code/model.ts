import type { EditableScope, RawHandler, Scope } from "@/lib/claude-code/handlers";
import type { Host } from "@/server/host";
import type { Parked } from "./parked";

export interface ClaudeHost extends Host {
  /** The folder in which Claude Code would be started. */
  project: string;
  managedDir: string;
}

export type JsonPath = (string | number)[];

export interface Place {
  file: string;
  line?: number;
  scope: Scope;
}

export interface Paths {
  /** `~/.claude`, or `CLAUDE_CONFIG_DIR`. */
  configDir: string;
  /** `.claude.json`. It holds credentials: only its projects and their trust are used. */
  stateFile: string;
  /** The transcripts, in one folder for each project. */
  transcriptsDir: string;
  pluginsDir: string;
  managedDir: string;
  /** The top of the working tree that holds the project. */
  gitRoot: string | null;
  /** Where a new hook of each scope is written. In the home folder, `project` is the same file as `user`. */
  settings: Record<EditableScope, string>;
}

export type FlawCause =
  // The file as a whole
  | "comment"
  | "trailing-comma"
  | "syntax"
  | "encoding"
  | "not-an-object"
  | "unreadable"
  /** Past one of Hookscope's own limits. Claude Code may well read the file. */
  | "limit"
  /** A known setting holds a value of the wrong type, as in `model: 5`. */
  | "mistyped-setting"
  /** Hooks stand where Claude Code does not look for them, as under `_disabledHooks`. */
  | "misplaced-hooks"
  /** A later key of the same name replaces this one. */
  | "duplicate-key"
  /** Sound in itself, but left out: a skill that another of its name hides, or a plugin with a fault elsewhere. */
  | "ignored"
  // Inside `hooks`
  | "unknown-event"
  /** `hooks`, an event's list, a group or a handler is not the list or object that it must be. */
  | "wrong-shape"
  /** A handler stands directly in the event's list. */
  | "missing-hooks-array"
  | "bad-matcher"
  | "unknown-type"
  /** A handler's field is missing or holds the wrong thing. `jsonPath` ends in the field. */
  | "bad-field";

/** Something in a file that Claude Code does not accept. */
export interface Flaw {
  cause: FlawCause;
  /** One sentence, with code in backticks. It quotes no value. */
  message: string;
  line?: number;
  jsonPath: JsonPath;
}

/** A file that can hold hooks: settings, a plugin's hooks, or a skill or subagent with hooks in its frontmatter. */
export interface SettingsFile {
  path: string;
  scope: Scope;
  format: "json" | "frontmatter";
  /** Null for a file that is absent or was not read. The three editable files are listed even when absent. */
  text: string | null;
  /** Its content, read leniently: a skipped file has content too. Empty where nothing could be read. */
  value: Readonly<Record<string, unknown>>;
  /** Why Claude Code skips it whole: the first of the `flaws` that has this effect. */
  skipped: Flaw | null;
  /** Everything that is wrong with it, whether that costs the file or one entry. */
  flaws: Flaw[];
  plugin?: Plugin;
}

export interface Plugin {
  /** `name@marketplace`. */
  id: string;
  name: string;
  /** `CLAUDE_PLUGIN_ROOT`. */
  root: string;
  /** `CLAUDE_PLUGIN_DATA`. */
  dataDir: string;
  enabled: boolean;
  /** The `enabledPlugins` entry that decides, if there is one. */
  switchedAt?: Place;
}

/** The skill, slash command or subagent whose frontmatter holds a hook. */
export interface Owner {
  kind: "skill" | "command" | "agent";
  name: string;
}

/** One handler under one event. */
export interface Entry {
  id: string;
  /** Holds no secret. */
  name: string;
  scope: Scope;
  file: string;
  /** A parked hook has none. */
  line?: number;
  /** Of the handler: `["hooks", event, group, "hooks", index]` where the shape is right. Empty when parked. */
  jsonPath: JsonPath;
  /** As written, so it may be no event at all. */
  event: string;
  /** Undefined where there is none, or it is not text. */
  matcher?: string;
  /** As written; empty where there is none. */
  type: string;
  /** As written, so a traced hook's `command` is the wrapped one. Unmasked. */
  handler: RawHandler;
  /** The group's keys other than `hooks`, as written. */
  group: Readonly<Record<string, unknown>>;
  /** What it does: its command without the trace wrapper, its URL, its prompt or `server/tool`. Unmasked. */
  command: string;
  traced: boolean;
  parked: boolean;
  plugin?: Plugin;
  owner?: Owner;
  /** Why Claude Code would leave this entry out. Whether it skips the whole file is on the `SettingsFile`. */
  dropped?: Flaw;
}

/** Each is the place that turns the switch on, once precedence is applied, or null where it is off. */
export interface Switches {
  /** Set in managed settings, it stops managed hooks too. Set elsewhere, it stops all but those. */
  disableAllHooks: Place | null;
  /** Counts only in managed settings. */
  allowManagedHooksOnly: Place | null;
  /** Counts only in managed settings. Hooks then run from those and from plugins alone. */
  strictPluginOnlyCustomization: Place | null;
}

/** What the files say at one moment, for one project. */
export interface Install {
  host: ClaudeHost;
  paths: Paths;
  project: string;
  /** Whether an interactive session would run hooks without asking first. Null where `.claude.json` is absent or unreadable. */
  trusted: boolean | null;
  /** Settings from the lowest precedence to the highest, then plugins' files, then frontmatter. */
  files: SettingsFile[];
  /** Parked hooks come last. */
  hooks: Entry[];
  /** The store of parked hooks. While it has a `fault`, none of them is listed. */
  parking: Omit<Parked, "from">;
  /** The recorder's own entries. */
  observers: Entry[];
  plugins: Plugin[];
  switches: Switches;
  /** The merged `env` of the settings that load, which hooks inherit. Unmasked. */
  env: Readonly<Record<string, string>>;
  /** Every file and folder whose change can alter this result, absent ones included. */
  inputs: string[];
  /** Hides the settings' secrets, and whatever is shaped like one. */
  mask: (text: string) => string;
}
