import { familyOf } from "@/lib/event-filter";
import type { HeldHandler } from "@/recorder/openclaw/format";
import type { Survey } from "../survey";

export type Listener = Pick<HeldHandler, "hook" | "plugin" | "events">;

export interface RunOrder {
  basis: "observed" | "predicted";
  /** Null for a handler that the recorder cannot name. One that listens twice over is here twice. */
  hooks: (string | null)[];
}

/** The gateway calls a family's listeners before an event's own, and in each, folders before plugins' code. */
export function inRunOrder<Handler extends Listener>(handlers: Handler[], event: string): Handler[] {
  const loaded = handlers.toSorted((a, b) => Number("plugin" in a) - Number("plugin" in b));
  const keys = new Set([familyOf(event), event]);
  return [...keys].flatMap((key) => loaded.filter(({ events }) => events.includes(key)));
}

/** The handlers that a gateway would hold if it started now. */
export function predictedHandlers({ gatewayHooks }: Survey): (Listener & { manifestFile: string })[] {
  return gatewayHooks
    .filter(({ willLoad }) => willLoad !== false)
    .map(({ folder: { name, manifest, manifestFile, inCode, root } }) => ({
      hook: name,
      events: manifest.events,
      manifestFile,
      ...(inCode && { plugin: root.pluginId }),
    }));
}

export function runOrder(survey: Survey, held: Listener[] | undefined, event: string): RunOrder {
  const hooks = inRunOrder(held ?? predictedHandlers(survey), event).map(({ hook }) => hook);
  return { basis: held ? "observed" : "predicted", hooks };
}
