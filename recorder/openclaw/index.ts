import path from "node:path";
import { FAMILIES, PLUGIN_ID, type RecorderConfig, SPOOL_METHOD, SPOOL_PATH, STATE_METHOD } from "./format";
import { dig, type HookEvent } from "./internals";
import { Recorder } from "./recorder";
import { BadCursor, readPage } from "./spool-page";
import { describeThrown } from "./thrown";
import { attempt } from "./trace";

/** Filled in by the bundler. */
declare const RECORDER_BUILD: string;

interface Call {
  params?: unknown;
  respond: (ok: boolean, answer?: object, error?: { code: string; message: string }) => void;
}

/** The part of OpenClaw's plugin API that the recorder uses. */
interface PluginApi {
  pluginConfig?: RecorderConfig;
  runtime: { config: { current(): unknown } };
  registerHook(events: string[], listener: (event: HookEvent) => void, options: object): void;
  registerGatewayMethod(name: string, handler: (call: Call) => void, options: object): void;
  registerService(service: {
    id: string;
    start(context: { stateDir: string; config: unknown }): void;
    stop(): void;
  }): void;
}

const MAX_EARLY_EVENTS = 200;

/** OpenClaw also calls this in its CLI and to list plugins, so nothing happens until the service starts. */
function register(api: PluginApi): void {
  let recorder: Recorder | undefined;
  let spool: string | undefined;
  let absence = "The recorder has not started yet.";
  // Channels start just before services do, and may deliver a backlog.
  const early: HookEvent[] = [];
  let missed = 0;

  function listen(event: HookEvent) {
    if (recorder) attempt(() => recorder?.hear(event));
    else if (early.length < MAX_EARLY_EVENTS) early.push(event);
    else missed++;
  }

  function answer({ respond }: Call) {
    if (recorder) respond(true, recorder.describe());
    else respond(false, undefined, { code: "UNAVAILABLE", message: absence });
  }

  function page({ params, respond }: Call) {
    try {
      if (spool) respond(true, readPage(spool, dig(params, "cursor") ?? undefined));
      else respond(false, undefined, { code: "UNAVAILABLE", message: absence });
    } catch (error) {
      const code = error instanceof BadCursor ? "INVALID_REQUEST" : "UNAVAILABLE";
      respond(false, undefined, { code, message: describeThrown(error).error });
    }
  }

  api.registerHook(FAMILIES, listen, { name: PLUGIN_ID, description: "Records hook runs for Hookscope" });
  api.registerGatewayMethod(STATE_METHOD, answer, { scope: "operator.read" });
  api.registerGatewayMethod(SPOOL_METHOD, page, { scope: "operator.read" });
  api.registerService({
    id: PLUGIN_ID,
    start({ stateDir, config }) {
      try {
        spool = path.join(stateDir, ...SPOOL_PATH);
        recorder = new Recorder({
          scope: globalThis,
          build: RECORDER_BUILD,
          stateDir,
          recordText: api.pluginConfig?.recordText === true,
          traceTyped: api.pluginConfig?.traceTyped === true,
          env: process.env,
          config,
          appliedConfig: () => api.runtime.config.current(),
        });
        early.splice(0).forEach(listen);
        recorder.lose(missed, "They fired before the recorder had started.");
        missed = 0;
      } catch (error) {
        // Thrown from here, it would fail the reload that brought the plugin in.
        absence = `The recorder could not start: ${describeThrown(error).error}`;
      }
    },
    stop: () => attempt(() => recorder?.stop()),
  });
}

const plugin = { id: PLUGIN_ID, name: "Hookscope recorder", register };
export default plugin;
