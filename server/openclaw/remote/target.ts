import type { HookFiles, HookReport } from "@/lib/hook";
import type { CheckedIntent } from "@/lib/intent";
import type { RecorderStatus } from "@/lib/recorder";
import type { EventCount } from "@/lib/runs";
import type { Status } from "@/lib/status";
import type { TimelineEvent } from "@/lib/timeline";
import { READ_ONLY_CONSOLE } from "@/server/changes/live-desk";
import { refuse } from "@/server/errors";
import type { Mask } from "@/server/mask";
import type { Target } from "@/server/target";
import { explainEvent, mapEvents, type Standing } from "../event-map";
import type { GatewayView } from "../gateway/types";
import { rulesOf, versionOf } from "../releases/rules";
import { readRunHistory, type RunSource } from "../run-history";
import type { Remote } from "./book";
import type { Contact } from "./contact";
import type { RemoteDesk } from "./desk";
import { configProblems, connectionProblems, unseen } from "./problems";
import { describeHooks, remoteRunOrder } from "./report";

interface TargetOptions {
  key: string;
  remote: Remote;
  contact: Contact;
  desk: RemoteDesk;
  timeline: RunSource;
  readOnly: boolean;
}

function recorderStatus({ connection, recorder }: GatewayView, mask: Mask): RecorderStatus | null {
  if (connection.state !== "connected") return null;
  const standing: Pick<RecorderStatus, "state" | "reason"> = !recorder
    ? {
        state: "absent",
        reason: "The gateway runs no recorder. Run `hookscope recorder install` on its machine.",
      }
    : recorder.untraced === null
      ? { state: "recording", reason: "The recorder sees every event and every handler." }
      : {
          state: "events-only",
          reason: `The recorder sees events, but not their handlers: ${mask(recorder.untraced)}`,
        };
  return {
    ...standing,
    outdated: false,
    recordText: recorder?.recordText ?? false,
    dropped: recorder?.dropped ? { ...recorder.dropped, reason: mask(recorder.dropped.reason) } : null,
    // Its files are on the other machine, and no page of a remote target names them.
    folder: "",
    spool: { file: "", bytes: 0 },
  };
}

/** A gateway on another machine, known only by what it answers. */
export class RemoteTarget implements Target {
  constructor(private readonly options: TargetOptions) {}

  status(): Status {
    const { key, remote, contact, readOnly } = this.options;
    return {
      key,
      program: "openclaw",
      ui: "openclaw-remote",
      label: `OpenClaw · ${remote.name}`,
      connection: contact.view().connection,
      recorder: recorderStatus(contact.view(), contact.mask),
      // This machine's `~` is not the gateway's.
      home: "",
      readOnly: readOnly ? READ_ONLY_CONSOLE : null,
      demo: null,
    };
  }

  async report(): Promise<HookReport> {
    const { remote, contact, timeline } = this.options;
    const always = "address" in remote ? connectionProblems(remote.address.url) : [];
    const report = { configError: null, agent: null, agents: [] };
    const sight = contact.sight();
    if (typeof sight === "string") return { ...report, hooks: [], problems: [unseen(sight), ...always] };
    return {
      ...report,
      hooks: describeHooks(sight, await readRunHistory(timeline), contact.mask),
      problems: [...configProblems(sight, contact.mask), ...always],
    };
  }

  files(): Promise<HookFiles> {
    return Promise.resolve({ document: null, handler: null, helpers: [] });
  }

  helper(): never {
    refuse("A remote gateway does not give its hooks' files.");
  }

  async eventMap(counts: EventCount[]) {
    const sight = this.options.contact.sight();
    // A map would say that nothing listens, which is not known.
    if (typeof sight === "string") refuse(sight);
    return mapEvents(await this.standing(), counts, rulesOf(versionOf(this.status().connection)));
  }

  async explain(row: TimelineEvent) {
    return explainEvent(await this.standing(), row);
  }

  preview(intent: CheckedIntent) {
    return this.options.desk.preview(intent);
  }

  async save(intent: CheckedIntent, accepted?: string) {
    const { desk, contact } = this.options;
    try {
      return await desk.save(intent, accepted);
    } finally {
      if (accepted) await contact.refresh();
    }
  }

  changes(page: { cursor?: number | null; limit: number }) {
    return this.options.desk.history.page(page);
  }

  private async standing(): Promise<Standing> {
    const sight = this.options.contact.sight();
    const { hooks } = await this.report();
    return {
      hooks,
      runOrder: (event) =>
        typeof sight === "string" ? { basis: "predicted", hooks: [] } : remoteRunOrder(sight, event),
    };
  }
}
