import type { HookFolder, Source } from "./folder";

const RANK: Record<Source, number> = { bundled: 0, plugin: 1, extra: 2, managed: 3, workspace: 4 };

function replaces(later: Source, earlier: Source): boolean {
  if (later === "workspace") return earlier === "workspace";
  return later !== earlier || later === "extra" || later === "managed";
}

/** The folder that holds each name, in the order in which the gateway loads them. */
export function winnersByName(folders: HookFolder[]): Map<string, HookFolder> {
  const winners = new Map<string, HookFolder>();
  for (const folder of folders.toSorted((a, b) => RANK[a.root.source] - RANK[b.root.source])) {
    const holder = winners.get(folder.name);
    if (!holder || replaces(folder.root.source, holder.root.source)) winners.set(folder.name, folder);
  }
  return winners;
}

/** The list sorts the winners once more, and in that an extra folder counts as managed. */
export function inListOrder(folders: HookFolder[]): HookFolder[] {
  const rank = ({ root }: HookFolder) => RANK[root.source === "extra" ? "managed" : root.source];
  return [...winnersByName(folders).values()].sort((a, b) => rank(a) - rank(b));
}
