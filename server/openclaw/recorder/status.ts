import path from "node:path";
import type { RecorderStatus } from "@/lib/recorder";
import { listFolder, stat } from "@/server/files";
import type { GatewayView } from "../gateway/types";
import type { Install } from "../install";
import { listingsOf, obstaclesIn, recordsText, tracesTyped } from "./configured";
import { copyIn, pluginFile } from "./files";
import { recorderFolder, spoolFile } from "./places";

type Heard = Pick<GatewayView, "recorder" | "refusal">;
type Standing = Pick<RecorderStatus, "state" | "reason" | "fix">;

const installing = (label: string) => ({ label, intent: { kind: "recorder", installed: true } as const });

/** With its rotated files. */
function spoolBytes(file: string): number {
  const dir = path.dirname(file);
  return listFolder(dir)
    .filter(({ name }) => name.startsWith(path.basename(file)))
    .reduce((sum, { name }) => sum + (stat(path.join(dir, name))?.size ?? 0), 0);
}

function whenAbsent(gateway: Heard | null): Standing {
  const reason = gateway?.recorder
    ? "The recorder is uninstalled, but the gateway runs it until it applies its config or restarts."
    : "The recorder is not installed, so single runs of hooks are not seen.";
  return { state: "absent", reason, fix: installing("Install") };
}

function byGateway({ mask, config }: Install, gateway: Heard | null, folder: string): Standing {
  if (!gateway) {
    return { state: "waiting", reason: "The recorder is installed, and records whenever the gateway runs." };
  }
  const { recorder, refusal } = gateway;
  if (!recorder && refusal) {
    const reason = `The gateway refused its last reload, so it has not loaded the recorder. Fix that, or restart it: ${mask(refusal.reason)}`;
    return { state: "blocked", reason };
  }
  if (!recorder) {
    const reason =
      "The recorder is installed, but the gateway has not loaded it yet. If that lasts, restart the gateway.";
    return { state: "waiting", reason };
  }
  if (recorder.untraced !== null) {
    const cause = mask(recorder.untraced).replace(/\.$/, "");
    return { state: "events-only", reason: `The recorder sees events, but not their handlers: ${cause}.` };
  }
  const lag = !pluginFile(folder, "index.js")?.includes(recorder.build)
    ? " The gateway still runs an earlier copy of it, until it restarts."
    : recorder.recordText !== recordsText(config)
      ? ` The gateway has not applied the privacy setting yet, and ${recorder.recordText ? "still records" : "does not record"} message text.`
      : (recorder.traceTyped ?? false) !== tracesTyped(config)
        ? ` The gateway has not applied the setting for typed hooks yet, and ${recorder.traceTyped ? "still traces" : "does not trace"} them.`
        : "";
  const fault = recorder.typedFault ? ` Typed hooks are not traced: ${mask(recorder.typedFault)}` : "";
  return { state: "recording", reason: `The recorder sees every event and every handler.${lag}${fault}` };
}

/** Pass a gateway only if it is connected and this install's own. Costs a few `stat` calls. */
export function recorderStatus(install: Install, gateway: Heard | null): RecorderStatus {
  const { config, paths, mask } = install;
  const [folder, spool] = [recorderFolder(paths), spoolFile(paths)];
  const copy = listingsOf(folder, config).length > 0 ? copyIn(folder) : null;

  function standing(): Standing {
    if (!copy) return whenAbsent(gateway);
    if (copy === "missing") {
      const reason = "The config names the recorder, but its files are missing. Install it again.";
      return { state: "blocked", reason, fix: installing("Repair") };
    }
    const [obstacle] = obstaclesIn(config);
    if (obstacle) return { state: "blocked", ...obstacle };
    return {
      ...byGateway(install, gateway, folder),
      ...(copy === "outdated" && { fix: installing("Update") }),
    };
  }

  const dropped = gateway?.recorder?.dropped;
  return {
    ...standing(),
    outdated: copy === "outdated",
    recordText: recordsText(config),
    traceTyped: tracesTyped(config),
    dropped: dropped ? { count: dropped.count, reason: mask(dropped.reason) } : null,
    folder,
    spool: { file: spool, bytes: spoolBytes(spool) },
  };
}
