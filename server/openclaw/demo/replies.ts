import { rpcOf, type Rpc } from "../gateway/rpc";
import type { Install } from "../install";
import { NEWEST } from "../releases/rules";
import { sampleChannels, sampleSessions } from "./overview";
import { samplePlugins } from "./plugins";
import { sampleSkills } from "./skills";

/** What the demo's replies are made from. */
export interface SampleState {
  install: Install;
  startedAt: number;
}

/** Answers as a gateway would, for the real readers to parse. */
export function sampleRpc(sample: SampleState): Rpc {
  return rpcOf(
    {
      health: () => ({ ok: true, ts: sample.startedAt, plugins: samplePlugins(sample.install) }),
      "skills.status": (params) => sampleSkills(sample.install, params),
      "channels.status": () => sampleChannels(),
      "sessions.list": (params) => sampleSessions(params),
    },
    { server: { version: NEWEST.release } },
  );
}
