import { GatewayControlProvider } from "@/components/openclaw/gateway/control-provider";
import type { ProgramUi } from "@/components/programs/program-ui";
import { FireControl } from "@/components/openclaw/test-run/fire-control";
import { channelName, OUTCOME_WORDS } from "@/lib/event-text";
import type { Tone } from "@/lib/hook";
import type { Connection } from "@/lib/status";
import { Actions, AgentPicker, NoHooks, Panel } from "./list-parts";
import { LoggerNotice } from "./logger-notice";
import { Notices } from "./notices";
import { paletteEntries, paletteTabs } from "./palette-entries";
import { Runs, Subject } from "./row-parts";

const STATES: Record<Connection["state"], { label: string; tone: Tone }> = {
  connected: { label: "Connected", tone: "good" },
  connecting: { label: "Connecting…", tone: "off" },
  down: { label: "Gateway down", tone: "warning" },
  refused: { label: "Gateway refused", tone: "bad" },
  none: { label: "No gateway", tone: "off" },
};

export const openClawUi: ProgramUi = {
  nav: [
    { href: "/plugins", label: "Plugins" },
    { href: "/skills", label: "Skills" },
    { href: "/gateway", label: "Gateway" },
  ],
  addTarget: { href: "/settings#remote-gateways", label: "Add a remote gateway" },
  Provider: GatewayControlProvider,
  describeState({ connection }) {
    const { label, tone } = STATES[connection.state];
    if ("cause" in connection && connection.cause === "protocol")
      return { label: "Other protocol", tone: "warning" };
    return {
      tone,
      label: "version" in connection && connection.version ? `${label} · ${connection.version}` : label,
    };
  },
  Notices,
  palette: paletteEntries,
  paletteTabs,
  list: {
    below: ["/new", "/packs"],
    searchLabel: "Filter by name, event or source",
    searchHint: "Search looks at names, events, sources and descriptions.",
    Actions,
    Panel,
    Filters: AgentPicker,
    Empty: NoHooks,
    missing: "It may have been renamed or removed, or it may be in another agent’s workspace.",
  },
  timeline: {
    facets: {
      agent: { name: "agent", label: (agent) => agent },
      channel: { name: "channel", label: channelName },
      session: { name: "session", label: (key) => key },
    },
    outcomes: () => OUTCOME_WORDS,
    empty: "Send `/new` or `/reset` in any chat with your agent, and it will appear here.",
    Notice: LoggerNotice,
    Subject,
    withMessages: "with a reply",
    Runs,
  },
  events: {
    lifeCycle: "The gateway’s life cycle",
    recorderAdds: "With it, this page counts every event on each channel, and not only commands.",
    fieldsTitle: "Context",
    RowAction: FireControl,
  },
  recorder: {
    about:
      "The gateway never says that a hook fired. The recorder is a small OpenClaw plugin that notes each event and each handler, also while this console is closed. It starts or stops no hook, and uninstalling it leaves the config as it was.",
    folderLabel: "Plugin",
    addsToTimeline:
      "Without it, only commands and unnamed errors appear here. With it, every event does, with each handler's name, time, replies and stack.",
    addsToRuns: "With it, this tab shows each of the hook's runs, how long it took and what it threw.",
    typed: {
      label: "Trace typed hooks",
      on: "On: the timeline shows which plugin blocked or changed a tool call, a prompt or a message.",
      off: "Off: plugins' typed hooks, such as before_tool_call, are listed but their runs are not recorded.",
    },
    privacy: {
      label: "Record message text",
      on: "On: what people write is stored, and can be searched and exported.",
      off: "Off: only the length of a message is stored.",
      always: [
        "Each event's time, its ids for session, channel and sender, and its counts and file paths",
        "Each handler's duration, error, stack and replies, with known secrets masked",
      ],
      onOptIn: [
        "The text of messages, received and sent",
        "Transcripts of audio",
        "The prompts, tool inputs and tool results that traced typed hooks are given",
        "All other free text in an event, such as display names and labels",
      ],
      never: [
        "The config and the environment",
        "Headers, cookies and fields named like a secret",
        "The gateway's internal dependencies",
      ],
      caveat:
        "While text is not recorded, a message that a handler quotes in its reply or its error is hidden. A few words of it, or a rewording, may still be recorded.",
    },
    sources: "The gateway's logs and the recorder's spool",
  },
  restart: {
    reload: "A running gateway takes this up when its hooks are reloaded. No restart is needed.",
    needed: "This takes effect after a restart of the gateway: `openclaw gateway restart`.",
    automatic: "A running gateway restarts by itself to apply this.",
    confirm: {
      title: "Restart the gateway?",
      text: "A running gateway restarts by itself when this is saved. Its channels disconnect until it is back.",
    },
  },
};
