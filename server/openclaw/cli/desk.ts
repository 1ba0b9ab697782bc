import type { DeskVisit } from "@/server/cli/commands";
import type { CommonOptions } from "@/server/cli/options";
import { gatewayAddress } from "../address";
import { markLoaded } from "../change-tracker";
import { openDesk, whyReadOnly } from "../changes";
import { unlessBroken } from "../config/error";
import { confirmOnce } from "../gateway/ask";
import { maskFor } from "../secrets";
import { approach, lookAt, lookCloser } from "./look";
import { setUp } from "./setup";

export async function visitDesk(options: CommonOptions): Promise<DeskVisit> {
  const setup = await setUp(options);
  const approached = await approach(setup, options.agent);
  const { gateway } = approached;
  // The planner reads the hooks under its lock. Before that they only tell whose gateway has answered.
  const look =
    gateway?.connection.state === "connected" ? await lookCloser(setup, approached, options.agent) : null;
  const { host, config } = look?.survey.install ?? approached.outline;

  async function confirm(write: () => Promise<boolean>) {
    const word = await confirmOnce(gatewayAddress(config), write);
    return word && { ...word, reason: word.reason && maskFor(config)(word.reason) };
  }
  return {
    host: setup.host,
    desk: openDesk(host, setup.dataDir, () => gateway),
    readOnly: whyReadOnly(config),
    // The planner takes a name or a `hookKey` too.
    idOf: (name) => name,
    confirm: look?.survey.heardGateway ? confirm : undefined,
  };
}

export async function visitChanges(options: CommonOptions) {
  const setup = await setUp(options);
  const look = await lookAt(setup, undefined).catch(unlessBroken);
  const desk = openDesk(setup.host, setup.dataDir, () => null);
  await desk.noticeOutsideChanges();
  if (look?.evidence.gateway) await markLoaded(desk.history, look.evidence.gateway);
  return { host: setup.host, desk };
}
