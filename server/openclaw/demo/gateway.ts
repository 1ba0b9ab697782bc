import { appendFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import type {
  EventRecord,
  HeldHandler,
  HeldTypedHook,
  NoticeRecord,
  RecorderState,
} from "@/recorder/openclaw/format";
import type { Rpc } from "../gateway/rpc";
import type { Install } from "../install";
import { inRunOrder, predictedHandlers } from "../ladder/run-order";
import { listingsOf, obstaclesIn, recordsText, tracesTyped } from "../recorder/configured";
import { recorderFolder, spoolFile } from "../recorder/places";
import type { Survey } from "../survey";
import { sampleTypedHooks } from "./plugins";
import { sampleRpc } from "./replies";
import { sampleRun } from "./runs";
import { scene, withoutText, type Cue } from "./scenes";
import { sampleToolRuns, TOOL_CALL } from "./tool-calls";

const BOOT = "demo";
const PAST_TURNS = 150;
const PAST_GAP_MS = 130_000;
const RESTART_TURN = 40;
const LIVE_GAP_MS = 3000;

function append(file: string, line: object) {
  mkdirSync(path.dirname(file), { recursive: true });
  appendFileSync(file, `${JSON.stringify(line)}\n`);
}

/** The demo has no gateway. This writes the lines that one with a recorder would, for the real readers to find. */
export class SampleGateway {
  private install: Install;
  private readonly startedAt = Date.now() - (PAST_TURNS + 1) * PAST_GAP_MS;
  private readonly runCounts = new Map<string | null, number>();
  private loaded: { time: number; handlers: HeldHandler[] } = { time: 0, handlers: [] };
  private typedHooks: HeldTypedHook[] = [];
  private isRecording = true;
  private turn = 0;
  private number = 0;

  /** Writes the last few hours. */
  constructor(survey: Survey) {
    this.install = survey.install;
    this.load(survey);
    this.note({ type: "start", time: this.startedAt });
    this.start(this.startedAt + 20);
    while (this.turn < PAST_TURNS - 1) {
      let time = this.startedAt + (this.turn + 1) * PAST_GAP_MS + ((this.turn * 7_919_333) % 100_000);
      for (const cue of this.nextScene()) time = this.emit(cue, time + cue.afterMs);
      if (this.turn === RESTART_TURN) this.restart(time + 2000);
    }
  }

  /** Null once the recorder has been uninstalled or silenced. */
  state(): RecorderState | null {
    const { startedAt, loaded, install } = this;
    if (!this.isRecording) return null;
    const health = { recordText: recordsText(install.config), untraced: null, dropped: null };
    return {
      format: 1,
      boot: BOOT,
      build: "",
      processStartedAt: startedAt,
      startedAt,
      ...health,
      load: loaded,
      traceTyped: tracesTyped(install.config),
      typedHooks: this.typedHooks,
    };
  }

  rpc(): Rpc {
    return sampleRpc({ install: this.install, startedAt: this.startedAt });
  }

  /** Takes up the hooks that are on now. Unlike a real gateway, it does so past a broken one. */
  load(survey: Survey): void {
    const time = Date.now();
    const handlers = predictedHandlers(survey).map((handler) => ({ ...handler, firstHeldAt: time }));
    const { config, paths } = (this.install = survey.install);
    this.loaded = { time, handlers };
    this.typedHooks = sampleTypedHooks(this.install);
    this.isRecording =
      listingsOf(recorderFolder(paths), config).length > 0 && obstaclesIn(config).length === 0;
  }

  /** Adds an event every few seconds. Returns the way to stop. */
  trickle(): () => void {
    let timer: NodeJS.Timeout;
    const play = ([cue, ...rest]: Cue[]) => {
      if (!cue) return void (timer = setTimeout(() => play(this.nextScene()), LIVE_GAP_MS));
      timer = setTimeout(() => {
        const busyMs = this.emit(cue, Date.now()) - Date.now();
        timer = setTimeout(() => play(rest), Math.max(0, busyMs));
      }, cue.afterMs);
    };
    play([]);
    return () => clearTimeout(timer);
  }

  private nextScene(): Cue[] {
    const { agents, gatewayWorkspace } = this.install.roster;
    return scene(++this.turn, (id) => agents.find((it) => it.id === id)?.workspace ?? gatewayWorkspace);
  }

  private start(time: number) {
    this.log(time, "hooks:loader", "Failed to load hook usage-report: Expected ',', got ';'");
    this.log(time + 20, "gateway/hooks", `loaded ${this.loaded.handlers.length} internal hook handlers`);
    const context = { workspaceDir: this.install.roster.gatewayWorkspace };
    const omitted = { cfg: { why: "never" }, deps: { why: "never" } } as const;
    this.emit({ event: "gateway:startup", afterMs: 0, context, omitted }, time + 270);
  }

  private restart(time: number) {
    const context = { reason: "gateway restarting", restartExpectedMs: 1500 };
    this.emit({ event: "gateway:shutdown", afterMs: 0, context }, time);
    this.emit({ event: "gateway:pre-restart", afterMs: 0, context }, time + 4);
    this.start(time + 12_000);
  }

  /** Answers with the time at which the last handler returned. */
  private emit(cue: Cue, time: number): number {
    if (cue.event === TOOL_CALL) return this.callTool(cue, time);
    const { event, sessionKey, context, omitted = {} } = this.asRecorded(cue);
    let elapsed = 0.1;
    const runs = inRunOrder(this.loaded.handlers, event).map((handler) => {
      const count = this.runCounts.get(handler.hook) ?? 0;
      this.runCounts.set(handler.hook, count + 1);
      const run = { hook: handler.hook, startMs: elapsed, ...sampleRun(handler, cue, count) };
      elapsed = Math.round((elapsed + run.durationMs + 0.05) * 100) / 100;
      return run;
    });
    const number = ++this.number;
    this.note({ type: "event", number, version: 1, time, event, sessionKey, context, omitted, runs });

    for (const { hook, error, startMs, durationMs } of runs) {
      if (error) this.log(time + startMs + durationMs, "internal-hooks", `Hook error [${event}]: ${error}`);
      if (hook !== "command-logger") continue;
      append(this.install.paths.commandsLog, {
        timestamp: new Date(time).toISOString(),
        action: event.replace("command:", ""),
        sessionKey,
        senderId: context.senderId,
        source: context.commandSource,
      });
    }
    return time + Math.ceil(elapsed);
  }

  private asRecorded(cue: Cue): Cue {
    return recordsText(this.install.config) ? cue : withoutText(cue);
  }

  private callTool(cue: Cue, time: number): number {
    const runs = sampleToolRuns(this.typedHooks, cue);
    if (runs.length === 0) return time;
    const { event, sessionKey, context, omitted = {} } = this.asRecorded(cue);
    this.note({
      type: "typed",
      number: ++this.number,
      version: 1,
      time,
      event,
      sessionKey,
      context,
      omitted,
      runs,
    });
    return time + 1;
  }

  private note(record: EventRecord | NoticeRecord) {
    if (this.isRecording) append(spoolFile(this.install.paths), { format: 1, boot: BOOT, ...record });
  }

  private log(time: number, subsystem: string, message: string) {
    const logLevelName = subsystem === "gateway/hooks" ? "INFO" : "ERROR";
    const _meta = { name: JSON.stringify({ subsystem }), logLevelName, date: new Date(time).toISOString() };
    append(path.join(this.install.paths.stateDir, "logs", "gateway.log"), { 1: message, _meta });
  }
}
