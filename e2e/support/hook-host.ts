import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { PLUGIN_ID, SPOOL_PATH, type SpoolRecord } from "../../recorder/openclaw/format";
import type { Generation, Handler, HookEvent, Registry, Source } from "../../recorder/openclaw/internals";
import { Recorder, type RecorderOptions } from "../../recorder/openclaw/recorder";
import { createHome } from "./home";

export interface HostedHook {
  name: string;
  /** Without one, the hook is discovered but not loaded. */
  handler?: Handler;
  events?: string[];
  folder?: string;
}

export function sourceOf({
  name,
  events = ["command:new"],
  folder = `/nowhere/${name}`,
}: HostedHook): Source {
  return { filePath: `${folder}/HOOK.md`, hook: { name, source: "openclaw-managed" }, metadata: { events } };
}

/**
 * Keeps and calls handlers as the gateway does, for the faults and the volume that a real one cannot give.
 * e2e/recorder.test.ts holds the recorder to the real one.
 */
export class HookHost {
  readonly handlers = new Map<string, Handler[]>();
  readonly loader: { generation: Generation } = { generation: { registrations: [] } };
  readonly plugins: { activeRegistry: Registry } = { activeRegistry: { hooks: [], legacyInternalHooks: [] } };
  readonly scope: Record<symbol, unknown> = {
    [Symbol.for("openclaw.internalHookHandlers")]: this.handlers,
    [Symbol.for("openclaw.loadedInternalHookRegistrations")]: this.loader,
    [Symbol.for("openclaw.pluginRegistryState")]: this.plugins,
  };
  readonly stateDir = createHome();
  readonly spool = path.join(this.stateDir, ...SPOOL_PATH);
  readonly errors: unknown[] = [];
  private recorder?: Recorder;

  constructor(hooks: HostedHook[] = []) {
    this.load(hooks);
  }

  load(hooks: HostedHook[]): void {
    for (const { event, handler } of this.loader.generation.registrations) {
      const list = this.handlers.get(event) ?? [];
      if (list.includes(handler)) list.splice(list.indexOf(handler), 1);
      if (list.length === 0) this.handlers.delete(event);
    }
    const registrations = hooks.flatMap(({ handler, events = ["command:new"] }) =>
      handler ? events.map((event) => ({ event, handler })) : [],
    );
    for (const { event, handler } of registrations) {
      if (!this.handlers.has(event)) this.handlers.set(event, []);
      this.handlers.get(event)?.push(handler);
    }
    this.loader.generation = { registrations, discovery: { sources: hooks.map(sourceOf) } };
  }

  /** Starts the plugin, in place of any that is running. */
  record({ config = {}, ...options }: Partial<RecorderOptions> = {}): Recorder {
    this.recorder?.stop();
    const handler = (event: HookEvent) => this.recorder?.hear({ ...event });
    const legacyInternalHooks = ["command", "agent", "message"].map((event) => ({
      pluginId: PLUGIN_ID,
      name: PLUGIN_ID,
      event,
      handler,
    }));
    this.plugins.activeRegistry = { hooks: [{ pluginId: PLUGIN_ID }], legacyInternalHooks };
    const { scope, stateDir } = this;
    const defaults = { build: "test", recordText: false, env: {}, appliedConfig: () => config };
    return (this.recorder = new Recorder({ scope, stateDir, config, ...defaults, ...options }));
  }

  removeRecorder(): void {
    this.recorder?.stop();
    this.plugins.activeRegistry = { hooks: [], legacyInternalHooks: [] };
  }

  async fire(key = "command:new", context: Record<string, unknown> = {}, timestamp = new Date()) {
    const [type = "", action = ""] = key.split(":");
    const event = { type, action, sessionKey: "agent:main:main", context, timestamp, messages: [] };
    const inCode = this.plugins.activeRegistry.legacyInternalHooks;
    const listeners = [type, key].flatMap((name) => [
      ...(this.handlers.get(name) ?? []),
      ...inCode.filter((it) => it.event === name).map((it) => it.handler),
    ]);
    for (const listener of listeners) {
      try {
        await listener(event);
      } catch (error) {
        this.errors.push(error);
      }
    }
    return event;
  }

  /** The spool, once the recorder has written what it holds. */
  records(type = "event"): SpoolRecord[] {
    this.recorder?.flush();
    const lines = existsSync(this.spool) ? readFileSync(this.spool, "utf8").split("\n").slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line) as SpoolRecord).filter((record) => record.type === type);
  }
}
