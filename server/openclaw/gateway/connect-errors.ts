import * as z from "zod";
import { errnoOf, messageOf } from "@/server/errors";
import { notAnswering, notListening, placeOf } from "./offline";
import type { GatewayAddress, Unconnected } from "./types";

const withDetails = z.object({
  details: z.object({
    code: z.string().optional(),
    httpStatus: z.number().optional(),
    expectedProtocol: z.number().optional(),
  }),
});

/** Turns a failed handshake into a cause and a fix. */
export function explainConnectError(error: unknown, address: GatewayAddress): Unconnected {
  const { code = "", httpStatus, expectedProtocol } = withDetails.safeParse(error).data?.details ?? {};
  const gateway = `The gateway at ${placeOf(address)}`;
  const refused = (reason: string): Unconnected => ({ state: "refused", reason });

  if (["ECONNREFUSED", "ECONNRESET", "EPIPE"].includes(errnoOf(error) ?? "")) return notListening(address);
  if (httpStatus === 503) return { state: "connecting" };
  if (httpStatus) {
    return refused(
      `The program at ${placeOf(address)} answered with HTTP ${httpStatus}, not as a gateway. Check gateway.port.`,
    );
  }
  if (code === "PROTOCOL_MISMATCH" || /protocol mismatch/.test(messageOf(error))) {
    const protocol = expectedProtocol ? `protocol ${expectedProtocol}` : "a protocol";
    return refused(`${gateway} speaks ${protocol} that Hookscope does not. Update the older of the two.`);
  }
  if (code === "AUTH_RATE_LIMITED") {
    return refused(
      `${gateway} has locked out sign-ins after too many failures. Check gateway.auth, then wait.`,
    );
  }
  if (code.startsWith("AUTH_") || code === "DEVICE_IDENTITY_REQUIRED") {
    const secret = code.includes("PASSWORD") ? "password" : "token";
    const fault = address[secret] ? `rejected the ${secret}` : `wants a ${secret}, and Hookscope found none`;
    const variable = `OPENCLAW_GATEWAY_${secret.toUpperCase()}`;
    return refused(
      `${gateway} ${fault}. Set gateway.auth.${secret} or ${variable} to the one that it runs with.`,
    );
  }
  if (/timed out|timeout/.test(messageOf(error))) return notAnswering(address);
  return refused(`${gateway} would not connect: ${withoutSecrets(messageOf(error), address)}`);
}

export function missingScope(scope: string, address: GatewayAddress): Unconnected {
  return {
    state: "refused",
    reason: `The gateway at ${placeOf(address)} did not grant ${scope}. Run Hookscope on the gateway's machine, with its token or password.`,
  };
}

function withoutSecrets(message: string, { token, password }: GatewayAddress): string {
  return [token, password].reduce<string>(
    (text, secret) => (secret ? text.replaceAll(secret, "…") : text),
    message,
  );
}
