import { randomUUID } from "node:crypto";
import * as z from "zod";
import { asAdmin, type Reach } from "./control";
import { FIREABLE, type Scratch } from "./fire-recipes";
import type { Session } from "./session";

const FIRE_LIMIT_MS = 90_000;
const DELETE_LIMIT_MS = 15_000;

/** A request that was in order, but that the gateway did not carry out. */
const declined = z.object({
  compacted: z.literal(false),
  reason: z.string().default("nothing was compacted"),
});

const runEnded = z.object({
  runId: z.string(),
  state: z.enum(["final", "error", "aborted"]),
  errorMessage: z.string().optional(),
});

/** OpenClaw allows an incognito session no other shape of key. */
export function scratchKey(agent: string): string {
  return `agent:${agent}:dashboard:incognito-hookscope-scratch-${randomUUID().slice(0, 8)}`;
}

/**
 * The session is incognito, so it lives in the gateway's memory alone. Any other kind would put a notice of
 * its creation into the agent's main session, and leave an archive on disk when it is deleted.
 */
export function performOnScratch(reach: Reach, key: string, event: string): Promise<void> {
  return asAdmin(reach, FIRE_LIMIT_MS, async (session) => {
    await session.request("sessions.create", { key, incognito: true });
    await FIREABLE.get(event)?.perform(scratchOf(session, key));
  });
}

/** Signs in afresh, since the firing may have ended by losing its socket. False if the session may remain. */
export function deleteScratch(reach: Reach, key: string): Promise<boolean> {
  return asAdmin(reach, DELETE_LIMIT_MS, (session) => session.request("sessions.delete", { key })).then(
    () => true,
    () => false,
  );
}

function scratchOf(session: Session, key: string): Scratch {
  return {
    async call(method, params) {
      const reason = declined.safeParse(await session.request(method, { key, ...params })).data?.reason;
      if (reason) throw new Error(reason);
    },
    // `chat.send` answers before the message is handled. A frame tells of the end, under the id sent with it.
    command: (message) =>
      new Promise((resolve, reject) => {
        const idempotencyKey = randomUUID();
        session.closed.addEventListener("abort", () => reject(new Error("The socket closed.")));
        session.onFrame(({ event, payload }) => {
          const end = event === "chat" ? runEnded.safeParse(payload).data : undefined;
          if (end?.runId !== idempotencyKey) return;
          if (end.state === "final") resolve();
          else reject(new Error(end.errorMessage ?? `\`${message}\` was not answered.`));
        });
        session
          .request("chat.send", { sessionKey: key, message, deliver: false, idempotencyKey })
          .catch(reject);
      }),
  };
}
