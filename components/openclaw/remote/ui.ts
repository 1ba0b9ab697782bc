import { openClawUi } from "@/components/openclaw/ui";
import type { ProgramUi } from "@/components/programs/program-ui";
import { paletteTabs } from "../palette-entries";
import { NoHooks, Notices } from "./notices";

const INSTALL = "To install it, run `hookscope recorder install` on the gateway's machine.";

/** OpenClaw's own, less all that needs its files. */
export const remoteUi: ProgramUi = {
  ...openClawUi,
  lacksFiles: true,
  Provider: undefined,
  describeState: (status) =>
    "awaitsApproval" in status.connection
      ? { label: "Waiting for approval", tone: "warning" }
      : openClawUi.describeState(status),
  Notices,
  palette: () => [],
  paletteTabs: (hook, agent) => paletteTabs(hook, agent).filter(({ label }) => label.endsWith("Runs")),
  list: {
    ...openClawUi.list,
    Actions: undefined,
    Panel: undefined,
    Empty: NoHooks,
    missing: "The gateway does not list it, or is not connected.",
  },
  timeline: { ...openClawUi.timeline, Notice: undefined },
  events: { ...openClawUi.events, RowAction: undefined },
  recorder: {
    ...openClawUi.recorder,
    addsToTimeline: `Without it, only resets made through the gateway's API and unnamed errors appear here, and resets only while this console runs. ${INSTALL}`,
    addsToRuns: `${openClawUi.recorder.addsToRuns} ${INSTALL}`,
  },
};
