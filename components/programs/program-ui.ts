import { createContext, use, type ComponentType, type ReactNode } from "react";
import type { Entry } from "@/components/palette/entries";
import type { EventExplanation } from "@/lib/event-map";
import type { Hook, HookReport, Tone } from "@/lib/hook";
import type { Status } from "@/lib/status";
import type { Outcome, TimelineEvent } from "@/lib/timeline";

/**
 * All that the shared components take from the program that they serve, so that none asks which it is.
 * Whole pages are in `ProgramPages`. Texts mark code with backticks.
 */
export interface ProgramUi {
  /** Pages of its own, listed after Events. */
  nav: NavEntry[];
  /** At the foot of the switcher. */
  addTarget?: Pick<NavEntry, "href" | "label">;
  /** Set where hooks' files are out of reach, so that none can be created or test-run. */
  lacksFiles?: true;
  /** Wraps every page. */
  Provider?: ComponentType<{ children: ReactNode }>;
  /** The target card's line on how the program is being watched. */
  describeState: (status: Status) => { label: string; tone: Tone };
  /** Banners above every page. */
  Notices: ComponentType<NoticesProps>;
  /** What to call a hook that only history knows, where an id is more than a name. */
  nameFromId?: (id: string) => string;
  palette: (report: HookReport | undefined) => Entry[];
  /** The palette's ways into one hook's page. */
  paletteTabs: (hook: Hook, agent: string | undefined) => Entry[];
  list: ListUi;
  timeline: TimelineUi;
  events: EventsUi;
  recorder: RecorderUi;
  /** Absent where no change needs more than saving. */
  restart?: RestartWords;
}

export interface NavEntry {
  href: string;
  label: string;
  /** Other pages that belong to this one. */
  below?: string[];
}

export interface NoticesProps {
  status: Status;
  /** The console's own server is not answering. */
  isOutage: boolean;
}

interface ListUi {
  /** Pages that belong to the list. */
  below: string[];
  searchLabel: string;
  searchHint: string;
  /** Buttons before New hook. */
  Actions?: ComponentType;
  /** Between the heading and the filters. */
  Panel?: ComponentType;
  /** After the shared filters. */
  Filters: ComponentType<{ report: HookReport }>;
  Empty: ComponentType;
  /** Why an address may name no hook. */
  missing: string;
}

export interface RowDetailProps {
  event: TimelineEvent;
}

export interface RunsProps extends RowDetailProps {
  explanation?: EventExplanation;
}

export interface FacetWords {
  /** In lower case. */
  name: string;
  label: (value: string) => string;
}

interface TimelineUi {
  /** What rows call `agent` and `channel`, and how their values read. */
  facets: Record<"agent" | "channel" | "session", FacetWords>;
  /** How the outcomes read on one event, or on any. */
  outcomes: (event?: string) => Record<Outcome, string>;
  /** How to make the first event happen. */
  empty: string;
  Notice?: ComponentType;
  /** A row's word on where an event came from. */
  Subject: ComponentType<RowDetailProps>;
  /** What a run's `messages` are, for the row's icon. */
  withMessages: string;
  /** An open row's runs, and all that they did. */
  Runs: ComponentType<RunsProps>;
}

export interface EventsUi {
  /** Whose life cycle the map shows. */
  lifeCycle: string;
  recorderAdds: string;
  /** What an event's fields are called. */
  fieldsTitle: string;
  /** Above the map. */
  Panel?: ComponentType;
  /** At the foot of an open row. */
  RowAction?: ComponentType<{ event: string }>;
}

interface RecorderUi {
  /** What it is, for someone who has not installed it. */
  about: string;
  folderLabel: string;
  addsToTimeline: string;
  addsToRuns: string;
  /** The switch for tracing plugins' typed hooks, where a program has them. */
  typed?: { label: string; on: string; off: string };
  privacy: {
    label: string;
    on: string;
    off: string;
    always: string[];
    onOptIn: string[];
    never: string[];
    caveat: string;
  };
  /** What clearing the history leaves on disk. */
  sources: string;
}

interface RestartWords {
  reload: string;
  needed: string;
  automatic: string;
  /** Asked before a save that restarts the program. */
  confirm: { title: string; text: string };
}

export const ProgramContext = createContext<ProgramUi | null>(null);

export function useProgram(): ProgramUi {
  const program = use(ProgramContext);
  if (!program) throw new Error("useProgram needs a ProgramProvider above it.");
  return program;
}
