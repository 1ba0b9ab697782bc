import type { Connection } from "@/lib/status";
import type { RecorderState } from "@/recorder/openclaw/format";

/** How to reach one install's gateway. Holds secrets, so it never leaves the server. */
export interface GatewayAddress {
  url: string;
  token?: string;
  password?: string;
  /** Set for a gateway that is not this machine's own. */
  remote?: {
    /** Holds the device that Hookscope signs in as, and that the gateway pairs. */
    deviceFile: string;
    /** A sentence on where to put the right secret. */
    mendSecret: string;
    tlsFingerprint?: string;
  };
}

export interface Requirements {
  bins: string[];
  anyBins: string[];
  env: string[];
  config: string[];
  os: string[];
}

/** A hook as `hooks.status` reports it: under the applied config, with the gateway's PATH and environment. */
export interface GatewayHook {
  name: string;
  description: string;
  source: string;
  pluginId?: string;
  filePath: string;
  handlerPath?: string;
  hookKey: string;
  emoji?: string;
  homepage?: string;
  events: string[];
  enabledByConfig: boolean;
  requirements: Requirements;
  missing: Requirements;
}

export interface GatewayHookList {
  workspaceDir: string;
  managedHooksDir: string;
  hooks: GatewayHook[];
}

/** A line of the gateway's log that bears on hooks. `time` is in epoch milliseconds. */
export type LogEntry = { time: number } & (
  | { kind: "started" }
  | { kind: "loaded"; count: number }
  | { kind: "load-failed"; hook: string; reason: string }
  | { kind: "reload-applied"; paths: string[] }
  | { kind: "reload-failed"; reason: string }
  | { kind: "hook-error"; event: string; reason: string }
);

/** A hook event that the gateway's stream lets us see. */
export interface StreamEvent {
  time: number;
  event: string;
  sessionKey: string | null;
}

/** The last time that the running gateway imported its hooks. */
export type HookLoad = { time: number } &
  /** Start-up skips what fails, and logs how many handlers it loaded. */
  (
    | { via: "start"; count: number; failures: { hook: string; reason: string }[] }
    /** A reload logs no count, but it loads every selected hook or none. */
    | { via: "reload" }
  );

/** All that is known of the gateway. Everything but `connection` is empty unless it is connected. */
export interface GatewayView {
  connection: Connection;
  /** By agent id. */
  hookLists: ReadonlyMap<string, GatewayHookList>;
  /** The config file that it runs from. Asked only of a gateway that lists no hooks. */
  configFile?: string;
  /** Whether the config on disk is the one in force; null until the gateway has said. */
  configApplied: boolean | null;
  lastLoad: HookLoad | null;
  /** The last reload that failed, unless one has succeeded since. */
  refusal: { time: number; reason: string } | null;
  /** Null unless the gateway runs a recorder. */
  recorder: RecorderState | null;
  /** When its process began. */
  processStart?: number;
  /** It has been seen to restart inside its process, as one does that no service manager runs. */
  restartsInPlace?: boolean;
}

/** Why there is no conversation with the gateway. */
export type Unconnected = Exclude<Connection, { state: "connected" }>;

/** What became of a write to the config. `reason` is null when it was applied. */
export interface Confirmation {
  state: "applied" | "refused" | "deferred";
  reason: string | null;
}
