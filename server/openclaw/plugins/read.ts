import type { Hook } from "@/lib/hook";
import type { Mask } from "@/server/mask";
import type { Rpc } from "../gateway/rpc";
import type { GatewayView } from "../gateway/types";
import { rulesOf, versionOf } from "../releases/rules";
import type { Survey } from "../survey";
import { pluginsReport } from "./report";
import { askAboutPlugins } from "./runtime-word";
import { mapTypedHooks } from "./typed-map";

export interface Vantage {
  /** Null for a gateway whose files are out of reach. */
  survey: Survey | null;
  gateway: GatewayView;
  /** Null unless the target's own gateway is answering. */
  rpc: Rpc | null;
  mask: Mask;
  hooks: Pick<Hook, "id" | "name" | "events" | "verdict">[];
}

/** Another install's gateway may be the one that answers, and then none of its words count. */
const heard = ({ gateway, rpc }: Vantage) =>
  rpc ? gateway : { hookLists: new Map(), lastLoad: null, refusal: null, recorder: null };

export async function readPlugins(vantage: Vantage) {
  const { survey, rpc, mask, hooks } = vantage;
  return pluginsReport({ survey, hooks, gateway: heard(vantage), word: await askAboutPlugins(rpc, mask) });
}

export async function readTypedHooks(vantage: Vantage) {
  const { survey, gateway, hooks } = vantage;
  const rules = survey?.install.rules ?? rulesOf(versionOf(gateway.connection));
  const held = heard(vantage).recorder?.typedHooks;
  const { plugins } = await readPlugins(vantage);
  return { hooks: mapTypedHooks(rules, plugins, hooks, held), isObserved: held !== undefined };
}
