import * as z from "zod";
import { trackedInstalls } from "../config/schema";
import type { SelectionInput } from "../selection";

const internalHooks = z.object({
  enabled: z.boolean().optional(),
  entries: z.record(z.string(), z.looseObject({ enabled: z.boolean().optional() })).default({}),
  load: z.object({ extraDirs: z.array(z.string()).optional() }).optional(),
  installs: trackedInstalls.optional(),
});

/** What a remote gateway's config says of which hooks are on. It keeps no option, so no secret. */
export interface RemoteConfig {
  path: string;
  /** What `config.patch` takes as `baseHash`. */
  hash: string;
  isValid: boolean;
  /** Null for a release that does not say. */
  isApplied: boolean | null;
  input: SelectionInput;
  /** The entries that hold more than a switch. */
  withOptions: ReadonlySet<string>;
}

const source = z.object({ hooks: z.object({ internal: internalHooks.optional() }).optional() });

export const remoteConfigReply: z.ZodType<RemoteConfig> = z
  .object({
    path: z.string(),
    hash: z.string().nullish(),
    valid: z.boolean(),
    resolved: source.nullish().catch(null),
    configRevisionHash: z.string().nullish(),
    appliedConfigHash: z.string().nullish(),
  })
  .transform(({ path, hash, valid, resolved, configRevisionHash, appliedConfigHash }) => {
    const internal = resolved?.hooks?.internal;
    const entries = Object.entries(internal?.entries ?? {});
    return {
      path,
      hash: hash ?? "",
      isValid: valid && Boolean(resolved),
      isApplied: appliedConfigHash ? appliedConfigHash === configRevisionHash : null,
      input: {
        master: internal?.enabled,
        entries: new Map(entries.map(([key, { enabled }]) => [key, { enabled }])),
        hasExtraDirs: internal?.load?.extraDirs?.some((dir) => dir.trim()) ?? false,
        packs: internal?.installs ?? {},
      },
      withOptions: new Set(
        entries.flatMap(([key, entry]) => (Object.keys(entry).some((it) => it !== "enabled") ? key : [])),
      ),
    };
  });
