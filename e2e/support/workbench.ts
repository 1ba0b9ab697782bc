import path from "node:path";
import { intent, type Intent } from "@/lib/intent";
import { readText } from "@/server/files";
import { openDesk } from "@/server/openclaw/changes";
import { readInstall } from "@/server/openclaw/install";
import { openClawPlanner } from "@/server/openclaw/intents/planner";
import { survey } from "@/server/openclaw/survey";
import { layOut, type Layout } from "./layout";

/** An install in a fresh HOME, and the means to change it as the console does, with no gateway. */
export function workbench(layout: Layout) {
  const laid = layOut(layout);
  const desk = openDesk(laid.host, path.join(laid.home, ".hookscope"), () => null);
  const look = async () => survey(await readInstall(laid.host), null);
  return {
    ...laid,
    desk,
    look,
    read: (file = ".openclaw/openclaw.json") => readText(path.join(laid.home, file)) ?? null,
    plan: (asked: Intent) => openClawPlanner(laid.host, desk.history, () => null).plan(intent.parse(asked)),
    save: (asked: Intent) => desk.save(intent.parse(asked), { source: "cli", accept: () => true }),
    running: async () => (await look()).gatewayHooks.filter(({ willLoad }) => willLoad).map(({ id }) => id),
  };
}
