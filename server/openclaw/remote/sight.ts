import * as z from "zod";
import { SOURCE_NAMES } from "../discovery/from-gateway";
import type { Session } from "../gateway/session";
import type { GatewayHook, GatewayView } from "../gateway/types";
import { rulesOf, versionOf } from "../releases/rules";
import { enablementOf, isOn, select, type Selectable, type SelectionInput } from "../selection";
import type { RemoteConfig } from "./config";

export type RemoteHook = Selectable & { listing: GatewayHook };

/** All that a remote gateway shows of its hooks at one moment. */
export interface Sight {
  gateway: GatewayView;
  config: RemoteConfig;
  /** The config's, with the packs that the recorder gives away. */
  input: SelectionInput;
  hooks: RemoteHook[];
}

const agentsReply = z.object({
  defaultId: z.string().nullish(),
  agents: z.array(z.object({ id: z.string() })),
});

export async function defaultAgent(session: Session): Promise<string> {
  const reply = await session.ask("agents.list", {}, agentsReply);
  return reply?.defaultId ?? reply?.agents[0]?.id ?? "main";
}

function toHook(listing: GatewayHook): RemoteHook {
  const source = (["bundled", "plugin", "workspace"] as const).find(
    (it) => SOURCE_NAMES[it] === listing.source,
  );
  return {
    name: listing.name,
    key: listing.hookKey,
    root: { source: source ?? "managed" },
    // The path is the other machine's, which may be Windows.
    inCode: source === "plugin" && !/[\\/]HOOK\.md$/.test(listing.filePath),
    listing,
  };
}

export function heldHandler({ recorder }: GatewayView, { name, inCode, listing }: RemoteHook) {
  return recorder?.load?.handlers.find(
    ({ hook, plugin }) => hook === name && (!inCode || plugin === listing.pluginId),
  );
}

/** No method lists installed packs. A hook that is held though the applied config does not select it is in one. */
function withUnseenPacks(input: SelectionInput, gateway: GatewayView, hooks: RemoteHook[]) {
  const selection = select(input);
  const packed = hooks.filter(
    (hook) =>
      heldHandler(gateway, hook) && !isOn(selection, hook) && enablementOf(selection, hook) === "enabled",
  );
  if (packed.length === 0) return input;
  return { ...input, packs: { ...input.packs, unseen: { hooks: packed.map(({ name }) => name) } } };
}

/** Null until the gateway has listed its hooks. */
export function sightOf(gateway: GatewayView, config: RemoteConfig): Sight | null {
  const [list] = gateway.hookLists.values();
  if (!list) return null;
  const hooks = list.hooks.map(toHook);
  const input = { ...config.input, rules: rulesOf(versionOf(gateway.connection)) };
  return { gateway, config, hooks, input: config.isApplied ? withUnseenPacks(input, gateway, hooks) : input };
}
