import type { ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import path from "node:path";
import { GatewayClient } from "@openclaw/gateway-client";
import JSON5 from "json5";
import { createHome, freePort, writeFiles } from "./home";
import type { ToolCall } from "./mock-anthropic";
import { startMockModel } from "./mock-model";
import { type Env, installEnv, spawnOpenClaw } from "./openclaw";

export { runOpenClaw } from "./openclaw";

type Config = Record<string, unknown>;

export interface TestGateway {
  home: string;
  configPath: string;
  port: number;
  url: string;
  /** Set it too when a test changes the one in the config. */
  token: string;
  logFile: string;
  /** A whole environment that points Hookscope, or OpenClaw's CLI, at this install. */
  env: Env;
  /** Calls the gateway as an admin. */
  call<Result = Record<string, unknown>>(method: string, params?: unknown): Promise<Result>;
  /** The JSON text of each request that the mock model has had, oldest first. */
  modelRequests(): string[];
  /** Has the mock model ask for this tool in its next reply. */
  queueToolCall(call: ToolCall): void;
  stop(): Promise<void>;
  /** Starts it again on the same port, with the config as it now is on disk. */
  start(): Promise<void>;
}

const CONFIG_FILE = ".openclaw/openclaw.json";
/** 2026.4.2 never says that it is ready, and loading hooks is the last that it does. */
const READY = /\[gateway\] ready\b|listening on ws:.*\(PID.*loaded \d+ internal hook/s;
const START_LIMIT_MS = 170_000;
const STOP_LIMIT_MS = 15_000;

/** Starts the real gateway on loopback with a mock model. `config` is merged over the base, key by key. */
export async function startGateway(
  options: { home?: string; config?: Config; env?: Env; release?: string } = {},
): Promise<TestGateway> {
  const home = options.home ?? createHome();
  const port = await freePort();
  const url = `ws://127.0.0.1:${port}`;
  const token = randomUUID();
  const logFile = path.join(home, "gateway.log");
  const env = { ...installEnv(home, options.release), OPENCLAW_GATEWAY_PORT: String(port), ...options.env };
  const model = await startMockModel();

  const config = merge(
    baseConfig({ port, token, logFile, modelUrl: model.baseUrl }, !options.release),
    options.config ?? {},
  );
  const comment = "// A throwaway install. This comment should outlive every edit.";
  writeFiles(home, { [CONFIG_FILE]: `${comment}\n${JSON5.stringify(config, { space: 2, quote: '"' })}\n` });

  let child: ChildProcess | undefined;
  const kill = () => child?.kill("SIGKILL");

  async function start() {
    if (child) throw new Error("The gateway is already running.");
    child = spawnOpenClaw(["gateway", "run"], home, env, options.release);
    // Ahead of the listener that removes the home.
    process.prependListener("exit", kill);
    await untilReady(child).catch(async (error: unknown) => {
      await stop();
      throw error;
    });
  }

  async function stop() {
    if (child?.kill("SIGTERM")) {
      const patience = setTimeout(kill, STOP_LIMIT_MS);
      await once(child, "exit");
      clearTimeout(patience);
    }
    process.off("exit", kill);
    child = undefined;
  }

  await start();
  const call = <Result>(method: string, params: unknown = {}) =>
    callOnce<Result>({ url, token: gateway.token }, method, params);
  const gateway: TestGateway = {
    home,
    configPath: path.join(home, CONFIG_FILE),
    port,
    url,
    token,
    logFile,
    env,
    call,
    modelRequests: () => [...model.requests],
    queueToolCall: (toolCall) => void model.calls.push(toolCall),
    stop,
    start,
  };
  return gateway;
}

function baseConfig(
  at: { port: number; token: string; logFile: string; modelUrl: string },
  isPinned: boolean,
): Config {
  const models = [{ id: "m", name: "m", contextWindow: 200_000, maxTokens: 4096 }];
  return {
    gateway: { mode: "local", bind: "loopback", port: at.port, auth: { mode: "token", token: at.token } },
    // The default log is shared by every gateway on the machine.
    logging: { file: at.logFile },
    update: { checkOnStart: false },
    discovery: { mdns: { mode: "off" } },
    models: {
      // The older releases have no catalog to refresh, and reject the key.
      ...(isPinned && { catalogRefresh: { enabled: false } }),
      providers: { mock: { baseUrl: at.modelUrl, apiKey: "mock", api: "openai-completions", models } },
    },
    agents: { defaults: { model: { primary: "mock/m" }, heartbeat: { every: "0m" } } },
  };
}

function merge(base: Config, extra: Config): Config {
  const merged = { ...base };
  for (const [key, value] of Object.entries(extra)) {
    const below = base[key];
    merged[key] = isConfig(below) && isConfig(value) ? merge(below, value) : value;
  }
  return merged;
}

function isConfig(value: unknown): value is Config {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function untilReady(child: ChildProcess): Promise<void> {
  let output = "";
  return new Promise((resolve, reject) => {
    const fail = (what: string) => reject(new Error(`The gateway ${what}. It printed:\n${output}`));
    const limit = setTimeout(() => fail("was not ready in time"), START_LIMIT_MS).unref();
    const collect = (chunk: string) => {
      output = (output + chunk).slice(-20_000);
      if (!READY.test(output)) return;
      clearTimeout(limit);
      resolve();
    };
    child.stdout?.setEncoding("utf8").on("data", collect);
    child.stderr?.setEncoding("utf8").on("data", collect);
    child.on("error", reject).on("close", () => fail("ended before it was ready"));
  });
}

async function callOnce<Result>(address: { url: string; token: string }, method: string, params: unknown) {
  let client: GatewayClient | undefined;
  try {
    return await new Promise<Result>((resolve, reject) => {
      client = new GatewayClient({
        ...address,
        scopes: ["operator.admin"],
        requestTimeoutMs: 120_000,
        onHelloOk: () => client?.request<Result>(method, params).then(resolve, reject),
        onConnectError: reject,
      });
      client.start();
    });
  } finally {
    client?.stop();
  }
}
