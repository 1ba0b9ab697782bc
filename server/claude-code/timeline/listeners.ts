import { defaultTimeout } from "@/lib/claude-code/events";
import { isHandlerType, textField } from "@/lib/claude-code/handlers";
import type { ChangeHistory } from "@/server/changes/history";
import type { ChangeRecord } from "@/server/changes/record";
import { fingerprint, stat } from "@/server/files";
import type { Mask } from "@/server/mask";
import { readInstall } from "../install";
import type { ClaudeHost, Entry, Install } from "../model";
import { parkedFile } from "../parked";
import { survey, type Survey } from "../survey";
import { judgeFilters, wouldRun } from "../would-run";
import type { Payload } from "./payload";
import { digest, type Listener } from "./row";

/** A survey also rests on hooks' scripts, which no fingerprint here covers. */
const FRESH_MS = 5000;

/** A transcript calls a hook by its `statusMessage`, or else by what it does, and a block by its command. */
function listenerOf({ id, event, type, handler, command, plugin }: Entry, project: string): Listener {
  const args = Array.isArray(handler.args) ? handler.args.map(String) : [];
  const written = args.length > 0 ? [textField(handler, "command"), ...args].join(" ") : command;
  const filled = written
    .replaceAll("${CLAUDE_PROJECT_DIR}", () => project)
    .replaceAll("${CLAUDE_PLUGIN_ROOT}", () => plugin?.root ?? "")
    .replaceAll("${CLAUDE_PLUGIN_DATA}", () => plugin?.dataDir ?? "");
  const labels = new Set([written, filled, textField(handler, "statusMessage") ?? written]);
  const usual = defaultTimeout(event, isHandlerType(type) ? type : "command");
  return {
    id,
    labels: [...labels].map(digest),
    timeoutMs: 1000 * (typeof handler.timeout === "number" ? handler.timeout : usual),
    ...((type === "http" || type === "mcp_tool") && { remote: true }),
    ...((handler.async === true || handler.asyncRewake === true) && { async: true }),
  };
}

function listenersIn(surveyed: Survey, payload: Payload): Listener[] {
  const { install } = surveyed;
  const event = payload.hook_event_name;
  const verdicts = new Map(wouldRun(surveyed, event, payload).map(({ id, runs }) => [id, runs]));
  const onEvent = install.hooks.filter((entry) => entry.event === event);
  const listeners = onEvent
    .filter(({ id }) => verdicts.get(id) !== "no")
    .map((entry) => listenerOf(entry, install.project));
  const taken = new Set(listeners.flatMap(({ labels }) => labels));
  const idle = onEvent
    .filter((entry) => verdicts.get(entry.id) === "no" && judgeFilters(entry, payload, install).runs !== "no")
    .map((entry) => ({ ...listenerOf(entry, install.project), idle: true as const }));
  return [...listeners, ...idle.filter(({ labels }) => !labels.some((label) => taken.has(label)))];
}

const dueIn = (surveyed: Survey, payload: Payload) =>
  wouldRun(surveyed, payload.hook_event_name, payload).flatMap(({ id, runs }) => (runs === "yes" ? id : []));

const inputsOf = ({ inputs }: Install) => inputs.map(fingerprint).join();

/** The hooks of any project, as they were when an event happened. */
export class Projects {
  private readonly surveys = new Map<string, { survey: Survey; inputs: string; time: number }>();
  /** Those that this pass has checked against the files. */
  private readonly checked = new Map<string, Survey>();
  private records: ChangeRecord[] | undefined;

  constructor(
    private readonly host: ClaudeHost,
    private readonly dataDir: string,
    private readonly changes: ChangeHistory,
  ) {}

  /** Call before each pass. */
  refresh(): void {
    this.checked.clear();
    this.records = undefined;
    for (const [key, { time }] of this.surveys) if (Date.now() - time > FRESH_MS) this.surveys.delete(key);
  }

  maskOf(project: string): Mask {
    return this.surveyOf(project).install.mask;
  }

  /**
   * Where a file has been written since, its text at the time lay between two known ones: as Hookscope's
   * last change before left it, and as its next change found it, or else as it is now. A hook was due
   * only if it is due by both.
   */
  at(project: string, time: number, payload: Payload): { listeners: Listener[]; due: string[] } {
    const now = this.surveyOf(project);
    const files = [...now.install.files.map(({ path }) => path), parkedFile(this.dataDir)];
    const records = (this.records ??= this.changes.all());
    const [earlier, later] = [new Map<string, string | null>(), new Map<string, string | null>()];
    const versions = [];
    for (const file of files) {
      const edits = records.flatMap(({ id, time: when, edits }) =>
        edits
          .filter(({ path }) => path === file)
          .map((edit) => ({ ...edit, id, isLater: Date.parse(when) > time })),
      );
      const [last, next] = [edits.findLast(({ isLater }) => !isLater), edits.find(({ isLater }) => isLater)];
      const written = stat(file)?.ctimeMs;
      if (written === undefined ? !next : Math.floor(written) <= time) continue;
      earlier.set(file, last?.after ?? null);
      if (next) later.set(file, next.before);
      versions.push([file, last?.id, next?.id]);
    }
    if (versions.length === 0) return { listeners: listenersIn(now, payload), due: dueIn(now, payload) };

    const key = JSON.stringify(versions);
    const [before, after] = [
      this.surveyOf(project, `<${key}`, earlier),
      this.surveyOf(project, `>${key}`, later),
    ];
    const dueBefore = dueIn(before, payload);
    return {
      listeners: listenersIn(after, payload),
      due: dueIn(after, payload).filter((id) => dueBefore.includes(id)),
    };
  }

  private surveyOf(project: string, version = "", drafts?: ClaudeHost["drafts"]): Survey {
    const key = `${project}\0${version}`;
    const checked = this.checked.get(key);
    if (checked) return checked;
    let known = this.surveys.get(key);
    if (!known || known.inputs !== inputsOf(known.survey.install)) {
      // A hook has run there, so trust was given or, as under `claude -p`, not asked for.
      const install = { ...readInstall({ ...this.host, project, drafts }, this.dataDir), trusted: true };
      known = { survey: survey(install), inputs: inputsOf(install), time: Date.now() };
      this.surveys.set(key, known);
    }
    this.checked.set(key, known.survey);
    return known.survey;
  }
}
