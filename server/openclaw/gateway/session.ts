import { GatewayClient } from "@openclaw/gateway-client";
import * as z from "zod";
import { messageOf } from "@/server/errors";
import { signInAsDevice, type DeviceSignIn } from "../remote/device";
import { explainConnectError, isAuthFailure, missingScope } from "./connect-errors";
import { notAnswering, notListening } from "./offline";
import type { GatewayAddress, Unconnected } from "./types";

const TRY_AGAIN_LATER = 1013;

const helloSchema = z.object({
  server: z.object({ version: z.string().optional() }).optional(),
  auth: z.object({ scopes: z.array(z.string()).optional() }).optional(),
  features: z.object({ methods: z.array(z.string()).optional() }).optional(),
  snapshot: z.object({ uptimeMs: z.number() }),
});

export interface Frame {
  event: string;
  payload?: unknown;
}

/** One signed-in socket. It never reconnects: the next one may need another address. */
export interface Session {
  state: "connected";
  version: string | null;
  hello: unknown;
  /** The methods that its greeting lists; null if it has no list. */
  methods: string[] | null;
  /** When the gateway's process began. An in-process restart does not move it. */
  processStart: number;
  /** Aborted once the socket has closed, from either end. */
  closed: AbortSignal;
  /** Null if the gateway lacks the method, fails, or answers in another shape. */
  ask<Result>(method: string, params: object, schema: z.ZodType<Result>): Promise<Result | null>;
  /** Rejects with the gateway's own error. Given no limit, it waits for as long as the session lasts. */
  request(method: string, params: object, limitMs?: number): Promise<unknown>;
  onFrame(listener: (frame: Frame) => void): void;
  close(): Promise<void>;
}

/** A local gateway takes the shared secret alone, so only a remote one is shown a device. `signal` closes it. */
export function openSession(
  address: GatewayAddress,
  signal: AbortSignal,
  scope: "operator.read" | "operator.admin" = "operator.read",
): Promise<Session | Unconnected> {
  let device: DeviceSignIn | undefined;
  try {
    device = address.remote && signInAsDevice(address.remote.deviceFile, scope);
  } catch (error) {
    return Promise.resolve({ state: "none", reason: `No device key can be kept. ${messageOf(error)}` });
  }
  return new Promise((resolve) => {
    const closed = new AbortController();
    const listeners: ((frame: Frame) => void)[] = [];

    const client = new GatewayClient({
      url: address.url,
      token: address.token,
      password: address.password,
      clientDisplayName: "Hookscope",
      scopes: [scope],
      deviceIdentity: null,
      ...device?.options,
      tlsFingerprint: address.remote?.tlsFingerprint,
      notifyOnStartupRetry: true,
      onHelloOk: welcome,
      onEvent: (frame) => listeners.forEach((listener) => listener(frame)),
      onConnectError: fail,
      onClose: (code) => void end(code === TRY_AGAIN_LATER ? { state: "connecting" } : notListening(address)),
    });

    function welcome(raw: unknown) {
      const hello = helloSchema.safeParse(raw).data;
      if (!hello)
        return void end(explainConnectError("its greeting is not one that Hookscope knows.", address));
      if (hello.auth?.scopes?.includes(scope) === false) return void end(missingScope(scope, address));
      resolve({
        state: "connected",
        version: hello.server?.version ?? null,
        hello: raw,
        methods: hello.features?.methods ?? null,
        processStart: Date.now() - hello.snapshot.uptimeMs,
        closed: closed.signal,
        ask: async (method, params, schema) =>
          schema.safeParse(await client.request(method, params).catch(() => undefined)).data ?? null,
        request: (method, params, limitMs) => client.request(method, params, { timeoutMs: limitMs ?? null }),
        onFrame: (listener) => listeners.push(listener),
        close: giveUp,
      });
    }

    function fail(error: unknown) {
      // A device token that was revoked gives way to the shared secret.
      const mayRetry = !closed.signal.aborted && isAuthFailure(error) && device?.forgetToken();
      void end(mayRetry ? { state: "connecting" } : explainConnectError(error, address));
    }

    function giveUp() {
      return end(notAnswering(address));
    }

    /** `why` matters only before the greeting; after it the promise has settled. */
    async function end(why: Unconnected) {
      if (closed.signal.aborted) return;
      resolve(why);
      closed.abort();
      signal.removeEventListener("abort", onAbort);
      await client.stopAndWait().catch(() => undefined);
    }

    const onAbort = () => void giveUp();
    signal.addEventListener("abort", onAbort);
    if (signal.aborted) onAbort();
    else client.start();
  });
}
