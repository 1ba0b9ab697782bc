import { rmSync } from "node:fs";
import * as z from "zod";
import { faultInUrl, isUnencrypted, remoteKey, UNENCRYPTED } from "@/lib/remote";
import type { NewRemote, RemoteSummary } from "@/lib/remote";
import { Failure, refuse } from "@/server/errors";
import { readJson } from "@/server/files";
import { code } from "@/server/wording";
import type { GatewayAddress } from "../gateway/types";
import { deviceFile, remoteFile, remoteNames } from "./places";
import { storePrivately } from "./stored";

const FORMAT = 1;
const MAX_REMOTES = 50;

const storedRemote = z.object({
  format: z.literal(FORMAT),
  url: z.string().refine((url) => faultInUrl(url) === null),
  token: z.string().optional(),
  password: z.string().optional(),
});
const laterRemote = z.object({ format: z.int().gt(FORMAT) });

/** A gateway on another machine, or why it cannot be asked. `id` files its history and its changes. */
export type Remote = { name: string; id: string } & ({ address: GatewayAddress } | { fault: string });

/** The gateways that were added by URL, each in a file that only its owner can read. */
export class RemoteBook {
  constructor(private readonly dataDir: string) {}

  find(name: string): Remote | null {
    if (!remoteNames(this.dataDir).includes(name)) return null;
    const file = remoteFile(this.dataDir, name);
    const json = readJson(file);
    const stored = storedRemote.safeParse(json).data;
    if (!stored) {
      const fault = laterRemote.safeParse(json).success
        ? `${file} was written by a newer Hookscope. Upgrade this one.`
        : `${file} is damaged. Remove the gateway in Settings, and add it again.`;
      return { name, id: `remote ${name}`, fault };
    }
    const { url, token, password } = stored;
    // A tunnel's port may lead to another gateway tomorrow, so the URL alone does not name one.
    const id = `remote ${name} ${url}`;
    const remote = { deviceFile: deviceFile(this.dataDir, id), mendSecret: MEND_SECRET };
    return { name, id, address: { url, token, password, remote } };
  }

  list(): RemoteSummary[] {
    return remoteNames(this.dataDir)
      .flatMap((name) => this.find(name) ?? [])
      .map((remote) => ({
        key: remoteKey(remote.name),
        name: remote.name,
        ...("fault" in remote
          ? { url: null, note: remote.fault }
          : { url: remote.address.url, note: signInOf(remote.address) }),
      }));
  }

  /** Adding one again, by the same name and URL, replaces its secret. Answers with its target's key. */
  add({ name, url: given, auth, secret, acceptUnencrypted }: NewRemote): string {
    const url = new URL(given).href.replace(/(?<=\/\/[^/]+)\/$/, "");
    if (isUnencrypted(url) && !acceptUnencrypted) refuse(`${UNENCRYPTED} If it is, add \`--unencrypted\`.`);
    const known = this.find(name);
    if (known && !("address" in known && known.address.url === url))
      throw new Failure(
        "conflict",
        `Another gateway is named ${code(name)}. Remove it, or choose another name.`,
      );
    if (!known && remoteNames(this.dataDir).length >= MAX_REMOTES)
      refuse(`A console holds up to ${MAX_REMOTES} remote gateways. Remove one first.`);
    storePrivately(remoteFile(this.dataDir, name), { format: FORMAT, url, [auth]: secret || undefined });
    return remoteKey(name);
  }

  /** Deletes its secrets. Its history stays, and is found again under the same name and URL. */
  remove(name: string): void {
    const remote = this.find(name);
    if (!remote) throw new Failure("not-found", `There is no remote gateway named ${code(name)}.`);
    rmSync(deviceFile(this.dataDir, remote.id), { force: true });
    rmSync(remoteFile(this.dataDir, name), { force: true });
  }
}

const MEND_SECRET = "In Settings, add it again by the same name and URL, with the secret that it runs with.";

function signInOf({ token, password }: GatewayAddress): string {
  return token ? "Token" : password ? "Password" : "No secret";
}
