import * as z from "zod";
import { ask, flag, loose, text, type Sources } from "./sources";

const section = <Shape extends z.ZodRawShape>(shape: Shape) => loose(z.object(shape));
const number = loose(z.number());

/** Only whether it is there, so that no secret gets past this schema. */
const isSet = z.unknown().transform(Boolean).optional();

const resetPolicy = z.object({ mode: text, atHour: number, idleMinutes: number });
const tools = section({ profile: text });

const shownSettings = z.object({
  gateway: section({
    mode: text,
    bind: text,
    customBindHost: text,
    auth: section({ mode: text, token: isSet, password: isSet }),
    tailscale: section({ mode: text }),
    reload: section({ mode: text }),
    controlUi: section({ enabled: flag, basePath: text }),
  }),
  session: section({
    scope: text,
    dmScope: text,
    idleMinutes: number,
    resetTriggers: loose(z.array(z.string())),
    reset: loose(resetPolicy),
    resetByType: loose(z.record(z.string(), resetPolicy)),
    resetByChannel: loose(z.record(z.string(), resetPolicy)),
  }),
  tools,
  agents: section({
    entries: loose(z.record(z.string(), z.object({ tools }))),
    list: loose(z.array(z.object({ id: z.string(), tools }))),
  }),
  channels: loose(z.record(z.string(), section({ enabled: flag }))),
});

export type ShownSettings = z.infer<typeof shownSettings>;
export type ResetPolicy = z.infer<typeof resetPolicy>;

const configReply = z.object({ path: text, config: shownSettings });

/** The saved config: from its file, or else as the gateway reads it. */
export async function readSettings(sources: Sources): Promise<z.infer<typeof configReply> | null> {
  const config = sources.survey?.install.config;
  if (config) return { path: config.file, config: shownSettings.parse(config.settings) };
  const answer = await ask(sources, "config.get", {}, configReply);
  return answer.ok ? answer.value : null;
}
