// The only requests that change the gateway. Each signs in for itself, so the standing link stays read-only.
import * as z from "zod";
import { messageOf, refuse } from "@/server/errors";
import { openSession } from "./session";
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

/** `reach` throws where there is no gateway to ask. `onReloaded` is awaited, so that it can look at the result. */
export function controlGateway(
  reach: () => { address: GatewayAddress; mask: (text: string) => string },
  onReloaded: () => Promise<void>,
): GatewayControl {
  async function request(method: string, params: object): Promise<unknown> {
    const { address, mask } = reach();
    const limit = AbortSignal.timeout(LIMIT_MS);
    const session = await openSession(address, limit, "operator.admin");
    if (session.state === "connecting") refuse("The gateway is starting. Try again when it is up.");
    if (session.state !== "connected") refuse(session.reason);
    try {
      return await session.request(method, params);
    } catch (error) {
      if (session.closed.aborted) refuse("The gateway did not answer. Its log shows whether it went ahead.");
      refuse(`The gateway refused: ${mask(messageOf(error).replace(/^\w*Error: /, ""))}`);
    } finally {
      await session.close();
    }
  }

  return {
    async reloadHooks() {
      // No method reloads hooks alone. This one names no plugin, and imports every selected hook as it is now.
      await request("plugins.refresh", {});
      await onReloaded();
    },
    async restart() {
      const reply = await request("gateway.restart.request", { reason: "Asked for in Hookscope" });
      return { isDeferred: restartReply.safeParse(reply).data?.status === "deferred" };
    },
  };
}
