import * as z from "zod";

// Only the parts that bear on hooks. What is strict here is strict in OpenClaw, which validates the rest.

const entry = z.looseObject({
  enabled: z.boolean().optional(),
  env: z.record(z.string(), z.string()).optional(),
});

const installDetail = z.string().optional().catch(undefined);

export const trackedInstalls = z.record(
  z.string(),
  z.object({
    hooks: z.array(z.string()).default([]),
    source: z.enum(["path", "archive", "npm"]).optional().catch(undefined),
    spec: installDetail,
    sourcePath: installDetail,
    installPath: installDetail,
    version: installDetail,
    installedAt: installDetail,
  }),
);

const internalHooks = z.strictObject({
  enabled: z.boolean().optional(),
  entries: z.record(z.string(), entry).optional(),
  load: z.strictObject({ extraDirs: z.array(z.string()).optional() }).optional(),
  // Retired: the gateway migrates these two when it starts.
  handlers: z.unknown().optional(),
  installs: trackedInstalls.optional(),
});

const misplaced = z.never("belongs under `hooks.internal`. Move it there").optional();

const agent = z.looseObject({ workspace: z.string().optional(), default: z.boolean().optional() });

const agents = z
  .looseObject({
    ownership: z.literal("explicit").optional(),
    defaults: z
      .looseObject({
        workspace: z.string().optional(),
        systemAgent: z.looseObject({ agentId: z.string().optional() }).optional(),
      })
      .optional(),
    entries: z.record(z.string(), agent).optional(),
    list: z.array(agent.extend({ id: z.string() })).optional(),
  })
  .refine(({ ownership, entries = {} }) => {
    const marked = Object.values(entries).filter((it) => it.default).length;
    return marked <= (ownership ? 0 : 1);
  }, 'takes either `ownership: "explicit"` or one agent with `default: true`. Keep just one of those');

const secretInput = z.union([
  z.string(),
  z.looseObject({ source: z.string(), provider: z.string().optional(), id: z.string() }),
]);

const resetPolicy = z.looseObject({ mode: z.string().optional(), idleMinutes: z.number().optional() });

export const configSchema = z.looseObject({
  hooks: z
    .looseObject({ internal: internalHooks.optional(), entries: misplaced, load: misplaced })
    .optional(),
  env: z.looseObject({ vars: z.record(z.string(), z.string()).optional() }).optional(),
  agents: agents.optional(),
  plugins: z
    .looseObject({
      enabled: z.boolean().optional(),
      allow: z.array(z.string()).optional(),
      deny: z.array(z.string()).optional(),
      load: z.looseObject({ paths: z.array(z.string()).optional() }).optional(),
      entries: z.record(z.string(), z.looseObject({ enabled: z.boolean().optional() })).optional(),
    })
    .optional(),
  gateway: z
    .looseObject({
      mode: z.string().optional(),
      port: z.number().int().positive().max(65535).optional(),
      remote: z
        .looseObject({
          url: z.string().optional(),
          token: secretInput.optional(),
          password: secretInput.optional(),
          tlsFingerprint: z.string().optional(),
        })
        .optional(),
      tls: z.looseObject({ enabled: z.boolean().optional() }).optional(),
      auth: z
        .looseObject({
          mode: z.string().optional(),
          token: secretInput.optional(),
          password: secretInput.optional(),
        })
        .optional(),
    })
    .optional(),
  secrets: z
    .looseObject({
      providers: z
        .record(z.string(), z.looseObject({ path: z.string().optional(), mode: z.string().optional() }))
        .optional(),
    })
    .optional(),
  logging: z.looseObject({ file: z.string().optional() }).optional(),
  session: z
    .looseObject({
      reset: resetPolicy.optional(),
      resetByType: z.record(z.string(), resetPolicy).optional(),
      resetByChannel: z.record(z.string(), resetPolicy).optional(),
    })
    .optional(),
});

export type Settings = z.infer<typeof configSchema>;
export type Entry = z.infer<typeof entry>;
export type SecretInput = z.infer<typeof secretInput>;
export type TrackedInstalls = z.infer<typeof trackedInstalls>;

const EXPECTED: Record<string, string> = {
  boolean: "`true` or `false`, without quotes",
  string: "text in quotes",
  number: "a number",
  array: "a list in `[ ]`",
  object: "an object in `{ }`",
  record: "an object in `{ }`",
};

/** Says what is wrong without the value, which may be a secret. */
export function describeIssue(issue: z.core.$ZodIssue): { path: PropertyKey[]; fault: string } {
  if (issue.code === "unrecognized_keys") {
    const fault = "is not a key that OpenClaw knows. Correct its spelling, or remove it";
    return { path: [...issue.path, ...issue.keys.slice(0, 1)], fault };
  }
  if (issue.code === "custom" || (issue.code === "invalid_type" && issue.expected === "never")) {
    return { path: issue.path, fault: issue.message };
  }
  const expected = issue.code === "invalid_type" ? EXPECTED[issue.expected] : undefined;
  return { path: issue.path, fault: expected ? `must be ${expected}` : `is not valid (${issue.message})` };
}
