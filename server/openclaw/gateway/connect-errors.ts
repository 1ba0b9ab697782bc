import * as z from "zod";
import { errnoOf, messageOf } from "@/server/errors";
import { notAnswering, notListening, placeOf } from "./offline";
import type { GatewayAddress, Unconnected } from "./types";

const withDetails = z.object({
  details: z.object({
    code: z.string().optional(),
    /** It goes into a command that the user is asked to run. */
    requestId: z
      .string()
      .regex(/^\w[\w-]{0,99}$/)
      .optional()
      .catch(undefined),
    reason: z.unknown().optional(),
    httpStatus: z.number().optional(),
    expectedProtocol: z.number().optional(),
  }),
});

export function isAuthFailure(error: unknown): boolean {
  const code = withDetails.safeParse(error).data?.details.code ?? "";
  return code.startsWith("AUTH_") && code !== "AUTH_RATE_LIMITED";
}

/** What goes wrong only on the way to another machine. */
function explainRemoteError(error: unknown, address: GatewayAddress): Unconnected | null {
  const { code, requestId, reason, httpStatus } = withDetails.safeParse(error).data?.details ?? {};
  const place = placeOf(address);
  const refused = (reason: string): Unconnected => ({ state: "refused", reason });
  if (code === "PAIRING_REQUIRED") {
    const command = `\`openclaw devices ${requestId ? `approve ${requestId}` : "list"}\``;
    const text =
      reason === "scope-upgrade"
        ? `The gateway at ${place} has not granted Hookscope the scope \`operator.admin\`, which a change needs. On its machine, run ${command}, then try again.`
        : `The gateway at ${place} waits for this device to be approved. On its machine, run ${command}. Hookscope then connects by itself.`;
    return { state: "refused", reason: text, awaitsApproval: true };
  }
  if (httpStatus === 502 || httpStatus === 504) return notListening(address);
  if (httpStatus && httpStatus !== 503) {
    return refused(
      `${place} answered with HTTP ${httpStatus}, not as a gateway. Check the URL. A proxy must pass WebSockets on, and be in the gateway's \`gateway.trustedProxies\`.`,
    );
  }
  if (messageOf(error).includes("over plaintext ws://")) {
    return refused(
      `${place} is not a private address, so OpenClaw's client sends it no secret over plain \`ws://\`. Use \`wss://\` or an SSH tunnel.`,
    );
  }
  return null;
}

/** Turns a failed handshake into a cause and a fix. */
export function explainConnectError(error: unknown, address: GatewayAddress): Unconnected {
  const { code = "", httpStatus, expectedProtocol } = withDetails.safeParse(error).data?.details ?? {};
  const gateway = `The gateway at ${placeOf(address)}`;
  const refused = (reason: string): Unconnected => ({ state: "refused", reason });

  const onTheWay = address.remote && explainRemoteError(error, address);
  if (onTheWay) return onTheWay;
  if (["ECONNREFUSED", "ECONNRESET", "EPIPE"].includes(errnoOf(error) ?? "")) return notListening(address);
  if (httpStatus === 503) return { state: "connecting" };
  if (httpStatus) {
    return refused(
      `The program at ${placeOf(address)} answered with HTTP ${httpStatus}, not as a gateway. Check gateway.port.`,
    );
  }
  if (code === "PROTOCOL_MISMATCH" || /protocol mismatch/.test(messageOf(error))) {
    const protocol = expectedProtocol ? `protocol ${expectedProtocol}` : "another protocol";
    const reason = `${gateway} is running, but speaks ${protocol}, which Hookscope does not. Update the older of the two.`;
    return { state: "refused", cause: "protocol", reason };
  }
  if (code === "AUTH_RATE_LIMITED") {
    return refused(
      `${gateway} has locked out sign-ins after too many failures. Check gateway.auth, then wait.`,
    );
  }
  if (code.startsWith("AUTH_") || code === "DEVICE_IDENTITY_REQUIRED") {
    const secret = code.includes("PASSWORD") ? "password" : "token";
    const fault = address[secret] ? `rejected the ${secret}` : `wants a ${secret}, and Hookscope found none`;
    if (address.remote) return refused(`${gateway} ${fault}. ${address.remote.mendSecret}`);
    const variable = `OPENCLAW_GATEWAY_${secret.toUpperCase()}`;
    return refused(
      `${gateway} ${fault}. Set gateway.auth.${secret} or ${variable} to the one that it runs with.`,
    );
  }
  if (/timed out|timeout/.test(messageOf(error))) return notAnswering(address);
  return refused(`${gateway} would not connect: ${withoutSecrets(messageOf(error), address)}`);
}

export function missingScope(scope: string, address: GatewayAddress): Unconnected {
  const fix = address.remote
    ? "On its machine, find Hookscope with `openclaw devices list` and remove it, so that it pairs anew. A proxy that signs in for it must allow that scope too."
    : "Run Hookscope on the gateway's machine, with its token or password.";
  return { state: "refused", reason: `The gateway at ${placeOf(address)} did not grant ${scope}. ${fix}` };
}

function withoutSecrets(message: string, { token, password }: GatewayAddress): string {
  return [token, password].reduce<string>(
    (text, secret) => (secret ? text.replaceAll(secret, "…") : text),
    message,
  );
}
