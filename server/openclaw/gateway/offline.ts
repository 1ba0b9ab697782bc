import { once } from "node:events";
import { connect } from "node:net";
import type { Confirmation, GatewayAddress, GatewayView, Unconnected } from "./types";

const PROBE_LIMIT_MS = 2000;

/** A plain TCP probe: far cheaper than a handshake, and it needs no client library. */
export async function isListening({ url }: GatewayAddress): Promise<boolean> {
  const parsed = URL.parse(url);
  if (!parsed) return false;
  const port = Number(parsed.port || (parsed.protocol === "wss:" ? 443 : 80));
  const socket = connect(port, parsed.hostname.replace(/^\[|\]$/g, ""));
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(PROBE_LIMIT_MS) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/** Host and port alone, since the rest of a URL may hold a secret. */
export function placeOf({ url }: GatewayAddress): string {
  return URL.parse(url)?.host ?? "the configured address";
}

export function notListening(address: GatewayAddress): Unconnected {
  const fix = address.remote
    ? "Check that it runs, and that the tunnel or proxy to it is up."
    : "Start it with `openclaw gateway`.";
  return { state: "down", reason: `No gateway answers at ${placeOf(address)}. ${fix}` };
}

export function notAnswering(address: GatewayAddress): Unconnected {
  return {
    state: "down",
    reason: `The gateway at ${placeOf(address)} did not answer in time. If it stays so, check \`openclaw gateway status\`.`,
  };
}

export function offlineView(connection: Unconnected): GatewayView {
  return {
    connection,
    hookLists: new Map(),
    configApplied: null,
    lastLoad: null,
    refusal: null,
    recorder: null,
  };
}

export function offlineConfirmation(connection: Unconnected): Confirmation {
  if (connection.state === "refused" && connection.cause === "protocol") {
    const reason = "The gateway speaks another protocol, so it could not confirm this change. Restart it.";
    return { state: "deferred", reason };
  }
  const reasons = {
    down: "The gateway is not answering. It reads this change when it next starts.",
    connecting: "The gateway is starting, so it could not confirm this change.",
    refused: "The gateway refuses Hookscope's connection, so it could not confirm this change.",
    none: "The gateway was not asked to confirm this change.",
  };
  return { state: "deferred", reason: reasons[connection.state] };
}
