import type { ProgramUi } from "@/components/programs/program-ui";
import { nameFromId, outcomeWords } from "@/lib/claude-code/words";
import { RECORDER_STATES } from "@/lib/recorder";
import { Filters, NoHooks } from "./list/list-parts";
import { paletteEntries, paletteTabs } from "./list/palette-entries";
import { Notices } from "./notices";
import { eventsUi } from "./tester/events-ui";
import { Runs, shortSession, Subject } from "./timeline/row-parts";

export const claudeCodeUi: ProgramUi = {
  nav: [],
  describeState({ recorder }) {
    if (!recorder || recorder.state === "absent") return { label: "Watching files", tone: "off" };
    const { label, tone } = RECORDER_STATES[recorder.state];
    return { label: recorder.state === "recording" ? label : `Recorder: ${label.toLowerCase()}`, tone };
  },
  Notices,
  nameFromId,
  palette: paletteEntries,
  paletteTabs,
  list: {
    below: ["/new"],
    searchLabel: "Filter by name, event or command",
    searchHint: "Search looks at names, events, matchers, commands and scopes.",
    Filters,
    Empty: NoHooks,
    missing: "It may have been removed or given another command, or it may belong to another project.",
  },
  timeline: {
    facets: {
      agent: { name: "project", label: (folder) => folder },
      channel: { name: "subject", label: (subject) => subject },
      session: { name: "session", label: shortSession },
    },
    outcomes: outcomeWords,
    empty: "Start a session with `claude`, and what its hooks do will appear here.",
    Subject,
    withMessages: "with a message",
    Runs,
  },
  events: eventsUi,
  recorder: {
    about:
      "Claude Code’s transcripts tell only of hooks that print, fail or block. The recorder adds a small hook to your user settings that notes each event in a file, also while this console is closed. It never blocks, prints or fails a session.",
    folderLabel: "Scripts",
    addsToTimeline:
      "Without it, only hooks that print, fail or block appear here. With it, every event does, with the hooks that were due to run.",
    addsToRuns: "With it, this tab also shows each time that the hook was due to run.",
    privacy: {
      label: "Record prompts and tool content",
      on: "On: prompts, tool input and output are stored, and can be searched and exported.",
      off: "Off: only their length is stored.",
      always: [
        "Each event’s time, session, project, ids and tool name",
        "Each hook’s duration, exit code, error and reason for a block, with known secrets masked",
      ],
      onOptIn: [
        "Your prompts and Claude’s answers",
        "The input and output of tools",
        "All else that hooks print",
      ],
      never: ["The settings and the environment", "Fields named like a secret"],
      caveat:
        "Whatever this switch says, the spool holds each event whole, prompts and tool content included, until Hookscope reads it. Only you can read that folder, and its size is capped.",
    },
    sources: "Claude Code’s transcripts",
  },
};
