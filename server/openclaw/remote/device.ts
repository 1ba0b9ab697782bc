import { createHash, createPublicKey, generateKeyPairSync, sign } from "node:crypto";
import type { GatewayClientOptions } from "@openclaw/gateway-client";
import * as z from "zod";
import { refuse } from "@/server/errors";
import { readJson } from "@/server/files";
import { storePrivately } from "./stored";

const storedDevice = z.object({
  format: z.literal(1),
  identity: z.object({ deviceId: z.string(), privateKeyPem: z.string(), publicKeyPem: z.string() }),
  /** What the gateway issued when it paired this device. */
  grant: z.object({ token: z.string(), scopes: z.array(z.string()) }).optional(),
});

const laterDevice = z.object({ format: z.int().gt(1) });

type StoredDevice = z.infer<typeof storedDevice>;

const rawKeyOf = (pem: string) => createPublicKey(pem).export({ format: "jwk" }).x ?? "";

function createDevice(file: string): StoredDevice {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519", {
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  const deviceId = createHash("sha256").update(rawKeyOf(publicKey), "base64url").digest("hex");
  const identity = { deviceId, privateKeyPem: privateKey, publicKeyPem: publicKey };
  storePrivately(file, { format: 1, identity });
  return { format: 1, identity };
}

export interface DeviceSignIn {
  options: Partial<GatewayClientOptions>;
  /** Drops the device token if this sign-in used it, so that the next uses the shared secret. */
  forgetToken(): boolean;
}

/** Signs in as the device in `file`. A file that is missing or damaged makes a new one, which pairs anew. */
export function signInAsDevice(file: string, scope: string): DeviceSignIn {
  const json = readJson(file);
  if (laterDevice.safeParse(json).success)
    refuse(`${file} was written by a newer Hookscope. Upgrade this one.`);
  const { format, identity, grant } = storedDevice.safeParse(json).data ?? createDevice(file);
  // A wider scope is asked for with the shared secret, and the gateway's owner approves it.
  const isGranted = grant?.scopes.some((it) => it === scope || it === "operator.admin") ?? false;
  return {
    options: {
      ...(isGranted && { token: undefined, password: undefined, deviceToken: grant?.token }),
      deviceIdentity: identity,
      hostDeps: {
        signDevicePayload: (key, payload) => sign(null, Buffer.from(payload), key).toString("base64url"),
        publicKeyRawBase64UrlFromPem: rawKeyOf,
        storeDeviceAuthToken({ token, scopes }) {
          // A sign-in is told only of the scope that it asked for.
          const known = token === grant?.token ? grant.scopes : [];
          const issued = { token, scopes: [...new Set([...known, ...scopes])] };
          storePrivately(file, { format, identity, grant: issued });
        },
      },
    },
    forgetToken() {
      if (isGranted) storePrivately(file, { format, identity });
      return isGranted;
    },
  };
}
