import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import * as z from "zod";
import type { TestResult } from "@/lib/test-run";
import { FileCache } from "@/server/file-cache";
import { realPath } from "@/server/files";
import { gatewayAddress } from "../address";
import { findBinary } from "../binaries";
import type { Install } from "../install";
import type { Survey } from "../survey";

const ASK_LIMIT_MS = 3000;
/** Older ones lack the module hooks that a test run needs. */
const OLDEST_MAJOR = 20;

export type HandlerRuntime = Omit<TestResult["node"], "version"> & { cwd: string };

const systemInfo = z.object({ pid: z.number().int().positive(), nodeVersion: z.string() });
export type GatewayProcess = z.infer<typeof systemInfo>;

export async function askGatewayProcess({ install, heardGateway }: Survey): Promise<GatewayProcess | null> {
  if (!heardGateway) return null;
  const { openSession } = await import("../gateway/session");
  const session = await openSession(gatewayAddress(install.config), AbortSignal.timeout(ASK_LIMIT_MS));
  if (session.state !== "connected") return null;
  return session.ask("system.info", {}, systemInfo).finally(() => session.close());
}

const versions = new FileCache<Promise<string | null>>();

function versionOf(node: string): Promise<string | null> {
  return versions.get(node, () =>
    promisify(execFile)(node, ["--version"], { timeout: ASK_LIMIT_MS }).then(
      ({ stdout }) => /^v\d+\.\d+\.\d+/.exec(stdout)?.[0] ?? null,
      () => null,
    ),
  );
}

/** npm and the version managers put a package's commands beside the Node that installed it. */
function nodesOnPath({ host }: Install): string[] {
  const command = findBinary(host, "openclaw");
  const beside = command && findBinary({ ...host, env: { PATH: path.dirname(command) } }, "node");
  return [beside, findBinary(host, "node")].filter((node) => node !== undefined);
}

/** The Node and the working folder that are most like the gateway's. */
export async function findRuntime(install: Install, gateway: GatewayProcess | null): Promise<HandlerRuntime> {
  const { cwd } = install.host;
  if (gateway) {
    // Only Linux has these. A gateway in a container has a pid that means something else here.
    const [node, ownCwd] = ["exe", "cwd"].map((link) => realPath(`/proc/${gateway.pid}/${link}`));
    if (node && /^node/.test(path.basename(node)) && (await versionOf(node)) === gateway.nodeVersion)
      return { path: node, source: "gateway", cwd: ownCwd ?? cwd };
  }

  const candidates = [
    ...nodesOnPath(install).map((node) => ({ path: node, source: "path" as const, cwd })),
    { path: process.execPath, source: "hookscope" as const, cwd },
  ];
  const found = await Promise.all(candidates.map((candidate) => versionOf(candidate.path)));
  const same = found.findIndex((version) => version !== null && version === gateway?.nodeVersion);
  const usable = found.findIndex((version) => parseInt(version?.slice(1) ?? "") >= OLDEST_MAJOR);
  return candidates[same] ?? candidates[usable] ?? { path: process.execPath, source: "hookscope", cwd };
}
