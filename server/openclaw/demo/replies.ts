import { rpcOf, type Rpc } from "../gateway/rpc";
import type { Install } from "../install";
import { NEWEST } from "../releases/rules";
import { sampleChannels, sampleSessions } from "./overview";

/** What the demo's replies are made from. */
export interface SampleState {
  install: Install;
  startedAt: number;
}

/** Answers as a gateway would, for the real readers to parse. */
export function sampleRpc(sample: SampleState): Rpc {
  return rpcOf(
    {
      health: () => ({ ok: true, ts: sample.startedAt }),
      "channels.status": () => sampleChannels(),
      "sessions.list": (params) => sampleSessions(params),
    },
    { server: { version: NEWEST.release } },
  );
}
