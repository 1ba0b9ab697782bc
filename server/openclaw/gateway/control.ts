// Each request that changes the gateway signs in for itself, so the standing link stays read-only.
import * as z from "zod";
import { Failure, messageOf, refuse } from "@/server/errors";
import { rulesOf } from "../releases/rules";
import { openSession, type Session } from "./session";
import type { GatewayAddress } from "./types";

/** The gateway waits for its plugins' work in progress before it reloads them. */
const LIMIT_MS = 90_000;

const restartReply = z.object({ status: z.string() });

export interface GatewayControl {
  /** Resolves once the gateway holds the new handlers. */
  reloadHooks(): Promise<void>;
  /** Resolves once the gateway has agreed. `isDeferred`: it finishes its work in progress first. */
  restart(): Promise<{ isDeferred: boolean }>;
}

/** Throws where there is no gateway to ask. */
export type Reach = () => { address: GatewayAddress; mask: (text: string) => string };

/** Signs in for as long as `work` takes, and puts what goes wrong into words. */
export async function asAdmin<Result>(
  reach: Reach,
  limitMs: number,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { address, mask } = reach();
  const session = await openSession(address, AbortSignal.timeout(limitMs), "operator.admin");
  if (session.state === "connecting") refuse("The gateway is starting. Try again when it is up.");
  if (session.state !== "connected") refuse(session.reason);
  try {
    return await work(session);
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (session.closed.aborted) refuse("The gateway did not answer. Its log shows whether it went ahead.");
    refuse(`The gateway refused: ${mask(messageOf(error).replace(/^\w*Error: /, ""))}`);
  } finally {
    await session.close();
  }
}

/** `onReloaded` is awaited, so that it can look at the result. */
export function controlGateway(reach: Reach, onReloaded: () => Promise<void>): GatewayControl {
  const request = (method: string, params: object) =>
    asAdmin(reach, LIMIT_MS, (session) => session.request(method, params));

  return {
    async reloadHooks() {
      // No method reloads hooks alone. This one names no plugin, and imports every selected hook as it is now.
      const canReload = await asAdmin(reach, LIMIT_MS, async (session) => {
        const { reloadsHooks } = rulesOf(session.version);
        if (reloadsHooks) await session.request("plugins.refresh", {});
        return reloadsHooks;
      });
      if (!canReload) refuse("This release loads hooks only as it starts. Restart the gateway instead.");
      await onReloaded();
    },
    async restart() {
      const reply = await request("gateway.restart.request", { reason: "Asked for in Hookscope" });
      return { isDeferred: restartReply.safeParse(reply).data?.status === "deferred" };
    },
  };
}
