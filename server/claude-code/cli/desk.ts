import type { DeskVisit } from "@/server/cli/commands";
import type { CommonOptions } from "@/server/cli/options";
import { openDesk } from "../changes";
import { findHook } from "../survey";
import { lookAt } from "./look";
import { setUp } from "./setup";

export async function visitDesk(options: CommonOptions): Promise<DeskVisit> {
  const { host, dataDir, survey } = await lookAt(options);
  return {
    host,
    desk: openDesk(host, dataDir),
    readOnly: null,
    idOf: (name) => findHook(survey, name).entry.id,
  };
}

export async function visitChanges(options: CommonOptions) {
  const { host, dataDir } = await setUp(options);
  const desk = openDesk(host, dataDir);
  await desk.noticeOutsideChanges();
  return { host, desk };
}
