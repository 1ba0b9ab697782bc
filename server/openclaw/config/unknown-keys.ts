import { nearest } from "@/server/wording";
import type { Settings } from "./schema";

const KNOWN_KEYS_RELEASE = "2026.9.6";
const TOP_LEVEL_KEYS =
  `$schema accessGroups acp agents approvals attachments auth bindings broadcast browser channels
  cloudWorkers commands cron desktop diagnostics discovery env gateway hooks logging mcp memory messages meta
  models nodeHost plugins proxy secrets security session skills surfaces talk telemetry tools transcripts tts
  ui update wizard worktreeAcceleration worktreeRoot`.split(/\s+/);
const HOOKS_KEYS =
  `allowRequestSessionKey allowedAgentIds allowedSessionKeyPrefixes defaultSessionKey enabled gmail
  internal mappings path presets token transformsDir`.split(/\s+/);

export interface UnknownKey {
  path: string[];
  /** The known key that it is probably a slip for. */
  meant: string | undefined;
}

/** OpenClaw rejects a config with such a key, unless it is an older one that the gateway can migrate. */
export function unknownKeys(settings: Settings, version: string | null): UnknownKey[] {
  if (version !== KNOWN_KEYS_RELEASE) return [];
  const unknownIn = (parent: string[], section: object, known: string[]) =>
    Object.keys(section)
      .filter((key) => !known.includes(key))
      .map((key) => ({ path: [...parent, key], meant: nearest(key, known) }));
  return [
    ...unknownIn([], settings, TOP_LEVEL_KEYS),
    ...unknownIn(["hooks"], settings.hooks ?? {}, HOOKS_KEYS),
  ];
}
