import { remoteKey } from "@/lib/remote";
import { Failure } from "@/server/errors";
import type { Offer } from "@/server/program";
import type { Setup } from "../cli/setup";
import { remoteNames } from "./places";

export function remoteOffers(setup: Setup): Offer[] {
  return remoteNames(setup.dataDir).map((name) => {
    const gone = `The remote gateway \`${name}\` has been removed.`;
    return {
      key: remoteKey(name),
      detail: `${name} · remote`,
      startsWithConsole: true,
      whyGone: () => (remoteNames(setup.dataDir).includes(name) ? null : gone),
      async start(options) {
        const [{ RemoteBook }, { startRemoteRuntime }] = await Promise.all([
          import("./book"),
          import("./runtime"),
        ]);
        const find = () => new RemoteBook(setup.dataDir).find(name);
        const remote = find();
        if (!remote) throw new Failure("not-found", gone);
        return startRemoteRuntime(remote, find, { ...setup, ...options });
      },
    };
  });
}
