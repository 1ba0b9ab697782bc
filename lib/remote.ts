import * as z from "zod";

/** A gateway that was added by URL, as pages may know it. */
export interface RemoteSummary {
  /** What `?target=` takes. */
  key: string;
  name: string;
  /** Null if its file cannot be used. */
  url: string | null;
  /** How it is signed in to, or what is wrong with its file. */
  note: string;
}

export const REMOTE_NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/;

export const remoteKey = (name: string) => `openclaw:remote:${name}`;

/** Whether all that is sent to this address can be read on the way. */
export function isUnencrypted(url: string): boolean {
  const parsed = URL.parse(url);
  return parsed?.protocol === "ws:" && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(parsed.hostname);
}

export const UNENCRYPTED =
  "Plain `ws://` to another machine is not encrypted, so anyone on the way can read the secret and all that follows. Use `wss://` or an SSH tunnel, unless the network is private and trusted.";

/** Never quotes the address, since a wrong one may hold a secret. */
export function faultInUrl(url: string): string | null {
  const parsed = URL.parse(url);
  if (!parsed || !["ws:", "wss:"].includes(parsed.protocol))
    return "A gateway's URL starts with `wss://` or `ws://`, such as `ws://127.0.0.1:18789`.";
  if (parsed.username || parsed.password || parsed.search || parsed.hash)
    return "A URL is shown and logged, so it may hold no user, password, `?` or `#`. Give the secret separately.";
  return null;
}

export const newRemote = z.object({
  name: z
    .string()
    .trim()
    .toLowerCase()
    .regex(REMOTE_NAME, "A name has up to 64 of the letters a to z, digits, `_` and `-`."),
  url: z
    .string()
    .trim()
    .max(2000)
    .superRefine((url, context) => {
      const fault = faultInUrl(url);
      if (fault) context.addIssue(fault);
    }),
  auth: z.enum(["token", "password"]),
  /** Empty for a gateway that asks for none. */
  secret: z.string().trim().max(4096),
  acceptUnencrypted: z.boolean().default(false),
});

export type NewRemote = z.output<typeof newRemote>;
