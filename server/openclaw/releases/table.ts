// Every way in which the tested releases of OpenClaw differ. Other code asks for a rule, never for a version.
import { UNBLOCKED_IN_APRIL, WORKING_FOLDER_BLOCKS_IN_APRIL } from "./variables";

export interface Rules {
  /** The release that these rules were read from and tested against. */
  release: string;

  // Places
  /** Managed hooks lie beside `OPENCLAW_CONFIG_PATH`. */
  hooksFollowConfigPath: boolean;
  /** The default workspace is in the state folder or the profile's, not `~/.openclaw/workspace-PROFILE`. */
  workspaceFollowsState: boolean;
  readsWorkspaceVariable: boolean;
  readsGatewayEnv: boolean;
  readsIncludeRoots: boolean;
  /** Without a marked agent, the gateway loads the first one's hooks. */
  firstAgentIsDefault: boolean;
  /** Other agents' workspaces lie inside `agents.defaults.workspace`. */
  nestsWorkspaces: boolean;

  // Config
  topLevelKeys: string[];
  hooksKeys: string[];
  /** Deeper keys of later releases, for which this one rejects the whole config. `*` is any name. */
  laterKeys: string[];
  /** `hooks.internal.handlers`, `hooks.internal.installs` and names directly under `env` are in use. */
  keepsLegacyKeys: boolean;
  /** Installed packs are recorded in the state database. */
  installsInDatabase: boolean;
  /** The variables that the newest release refuses as unsafe, and this one takes. */
  unblockedVariables: string[];
  /** What else it refuses from the working folder's `.env`, if that is less than the newest does. */
  workingFolderBlocks: RegExp | null;

  // HOOK.md and discovery
  bundledHooks: string[];
  capsManifestSize: boolean;
  /** Any line that begins with `---` opens and closes the frontmatter, and a byte order mark hides it. */
  looseDelimiters: boolean;
  /** A description that trips YAML is quoted and tried again. */
  repairsProse: boolean;
  /** Under `metadata`, strongest first. */
  metadataKeys: string[];
  /** An extra folder may be a hook or a pack itself. */
  extraDirMayBeHook: boolean;
  /** A variable of only spaces meets `requires.env`. */
  blankEnvCounts: boolean;
  /** What bootstrap-extra-files takes beyond the newest release's names. */
  moreBootstrapNames: string[];

  // Selection
  /** Every hook is selected unless the master switch is off. */
  loadsUnconfigured: boolean;
  /** Entries form an allowlist even with the master switch on. */
  entriesNarrowMaster: boolean;
  /** The allowlist takes a `hookKey` as well as a name. */
  selectsByKey: boolean;

  // Events
  absentEvents: string[];
  /** With no reset policy in the config, sessions end each day. */
  resetsDaily: boolean;
  absentTypedHooks: string[];
  /** Those that the newest release has dropped. */
  moreTypedHooks: string[];

  // Plugins
  /** A user's plugin starts only if its manifest has an `activation` and the config names it. */
  startsPluginsOnRequest: boolean;
  /** Typed hooks that see a conversation need `allowConversationAccess`. */
  guardsConversations: boolean;

  // Skills
  /** Hookscope's roots and walk were read from this release. */
  skillSearchKnown: boolean;

  // Its commands
  installTakesForce: boolean;
  /** This and the next three are of `hooks list --json`. */
  listsUnknownEvents: boolean;
  listBlocksEventless: boolean;
  /** It takes "macOS" and "Linux" in `os`, which the loader never does. */
  listFoldsOs: boolean;
  /** `always: true` excuses `os` there, though not in the loader. */
  listAlwaysSkipsOs: boolean;

  // The gateway
  protocol: number;
  /** It loads hooks again when their config changes, all or none. Otherwise only a start loads them. */
  reloadsHooks: boolean;
  /** The config keys for which it restarts by itself. */
  restartsOn: string[];
  /** `gateway.reload.mode` also takes `restart` and `hot`. */
  hasRestartModes: boolean;
  hasHooksStatus: boolean;
  /** `config.get` says which config is in force. */
  tellsAppliedConfig: boolean;
}

const words = (text: string) => text.trim().split(/\s+/);

export const NEWEST: Rules = {
  release: "2026.9.6",

  hooksFollowConfigPath: true,
  workspaceFollowsState: true,
  readsWorkspaceVariable: true,
  readsGatewayEnv: true,
  readsIncludeRoots: true,
  firstAgentIsDefault: false,
  nestsWorkspaces: true,

  topLevelKeys: words(`$schema accessGroups acp agents approvals attachments auth bindings broadcast browser
    channels cloudWorkers commands cron desktop diagnostics discovery env gateway hooks logging mcp memory
    messages meta models nodeHost plugins proxy secrets security session skills surfaces talk telemetry tools
    transcripts tts ui update wizard worktreeAcceleration worktreeRoot`),
  hooksKeys: words(`allowRequestSessionKey allowedAgentIds allowedSessionKeyPrefixes defaultSessionKey enabled
    gmail internal mappings path presets token transformsDir`),
  laterKeys: [],
  keepsLegacyKeys: false,
  installsInDatabase: true,
  unblockedVariables: [],
  workingFolderBlocks: null,

  bundledHooks: words("boot-md bootstrap-extra-files command-logger compaction-notifier session-memory"),
  capsManifestSize: true,
  looseDelimiters: false,
  repairsProse: true,
  metadataKeys: ["openclaw", "clawdbot"],
  extraDirMayBeHook: true,
  blankEnvCounts: false,
  moreBootstrapNames: [],

  loadsUnconfigured: false,
  entriesNarrowMaster: true,
  selectsByKey: true,

  absentEvents: [],
  resetsDaily: false,
  absentTypedHooks: [],
  moreTypedHooks: [],

  startsPluginsOnRequest: true,
  guardsConversations: true,

  skillSearchKnown: true,

  installTakesForce: true,
  listsUnknownEvents: true,
  listBlocksEventless: true,
  listFoldsOs: true,
  listAlwaysSkipsOs: false,

  protocol: 4,
  reloadsHooks: true,
  restartsOn: ["env"],
  hasRestartModes: false,
  hasHooksStatus: true,
  tellsAppliedConfig: true,
};

const JULY: Rules = {
  ...NEWEST,
  release: "2026.7.35",

  workspaceFollowsState: false,
  firstAgentIsDefault: true,

  topLevelKeys: words(`$schema accessGroups acp agents approvals audio audit auth bindings broadcast browser
    canvasHost channels cli commands commitments crestodian cron diagnostics discovery env gateway hooks logging
    marketplaces mcp media memory messages meta models nodeHost plugins proxy secrets security session skills
    surfaces talk tools transcripts tui ui update web wizard`),
  hooksKeys: [...NEWEST.hooksKeys, "maxBodyBytes"],
  laterKeys: ["agents.entries", "agents.ownership", "agents.defaults.systemAgent"],
  keepsLegacyKeys: true,
  installsInDatabase: false,
  unblockedVariables: ["CPP", "CXXCPP"],

  capsManifestSize: false,
  repairsProse: false,
  extraDirMayBeHook: false,
  blankEnvCounts: true,
  moreBootstrapNames: ["TOOLS.md", "HEARTBEAT.md"],

  entriesNarrowMaster: false,
  selectsByKey: false,

  absentEvents: ["session:auto-reset"],
  resetsDaily: true,
  absentTypedHooks: words(
    "cron_reconciled skill_changed skill_proposal_changed skill_proposal_evaluate subagent_progress",
  ),
  moreTypedHooks: ["before_agent_start", "deactivate", "subagent_spawning"],

  skillSearchKnown: false,

  listBlocksEventless: false,
  listAlwaysSkipsOs: true,

  reloadsHooks: false,
  // From `plugins.enabled` on, these are asked for by the canvas plugin, which is on by default.
  restartsOn: words(
    "env plugins.load plugins.installs plugins.enabled plugins.allow plugins.deny plugins.entries.canvas",
  ),
  hasRestartModes: true,
  hasHooksStatus: false,
  tellsAppliedConfig: false,
};

const APRIL: Rules = {
  ...JULY,
  release: "2026.4.2",

  hooksFollowConfigPath: false,
  readsWorkspaceVariable: false,
  readsGatewayEnv: false,
  readsIncludeRoots: false,
  nestsWorkspaces: false,

  topLevelKeys: words(`$schema acp agents approvals audio auth bindings broadcast browser canvasHost channels
    cli commands cron diagnostics discovery env gateway hooks logging mcp media memory messages meta models
    nodeHost plugins secrets session skills talk tools ui update web wizard`),
  laterKeys: [
    ...JULY.laterKeys,
    ...["allowConversationAccess", "timeoutMs", "timeouts"].map((key) => `plugins.entries.*.hooks.${key}`),
  ],
  unblockedVariables: words(UNBLOCKED_IN_APRIL),
  workingFolderBlocks: new RegExp(`^(${words(WORKING_FOLDER_BLOCKS_IN_APRIL).join("|")})$`),

  bundledHooks: words("boot-md bootstrap-extra-files command-logger session-memory"),
  looseDelimiters: true,
  metadataKeys: ["openclaw"],
  moreBootstrapNames: [...JULY.moreBootstrapNames, "memory.md"],

  loadsUnconfigured: true,

  absentEvents: [...JULY.absentEvents, "gateway:shutdown", "gateway:pre-restart"],
  absentTypedHooks: [
    ...JULY.absentTypedHooks,
    ...words(`agent_turn_prepare before_agent_finalize before_agent_run channel_pairing_requested cron_changed
      heartbeat_prompt_contribution model_call_ended model_call_started reply_dispatch reply_payload_sending
      resolve_exec_env`),
  ],
  moreTypedHooks: ["before_agent_start", "subagent_spawning"],

  startsPluginsOnRequest: false,
  guardsConversations: false,

  installTakesForce: false,
  listsUnknownEvents: false,
  listFoldsOs: false,

  protocol: 3,
  restartsOn: ["env", "plugins"],
};

/** Newest first. */
export const TESTED = [NEWEST, JULY, APRIL];
