import type { DeskVisit } from "@/server/cli/commands";
import type { CommonOptions } from "@/server/cli/options";
import { gatewayAddress } from "../address";
import { markLoaded } from "../change-tracker";
import { openDesk, whyReadOnly } from "../changes";
import { unlessBroken } from "../config/error";
import { confirmOnce } from "../gateway/ask";
import { lookAt } from "./look";
import { setUp } from "./setup";

export async function visitDesk(options: CommonOptions): Promise<DeskVisit> {
  const setup = await setUp(options);
  const { survey, gateway } = await lookAt(setup, options.agent);
  const { config, mask } = survey.install;

  async function confirm(write: () => Promise<boolean>) {
    const word = await confirmOnce(gatewayAddress(config), write);
    return word && { ...word, reason: word.reason && mask(word.reason) };
  }
  return {
    host: setup.host,
    desk: openDesk(survey.install.host, setup.dataDir, () => gateway),
    readOnly: whyReadOnly(config),
    // The planner takes a name or a `hookKey` too.
    idOf: (name) => name,
    confirm: survey.heardGateway ? confirm : undefined,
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
