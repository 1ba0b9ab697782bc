import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";

/** Contents by path, relative to the home. */
export type Files = Record<string, string | Uint8Array>;

const homes: string[] = [];

/** A throwaway HOME. It is outside the checkout because Node reads the nearest package.json above a handler. */
export function createHome(files: Files = {}): string {
  const home = realpathSync(mkdtempSync(path.join(tmpdir(), "hookscope-home-")));
  homes.push(home);
  writeFiles(home, files);
  return home;
}

export function writeFiles(home: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(home, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
}

/** Runs at exit. Vitest ends its workers by signal, so there it belongs in `afterAll`. */
export function removeHomes(): void {
  for (const home of homes.splice(0)) rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}

process.on("exit", removeHomes);

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
