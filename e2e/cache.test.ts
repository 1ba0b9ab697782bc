import { cpSync, existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { manyOpenClawHooks } from "@/bench/many-hooks";
import { runCli } from "./support/cli";
import { startConsole } from "./support/console";
import { createHome, removeHomes } from "./support/home";
import { checkout } from "./support/programs";

afterAll(removeHomes);

test("the built command keeps a cache unless read-only, and another build replaces it", async () => {
  const { home } = manyOpenClawHooks(24);
  const env = { HOME: home, PATH: "/usr/bin:/bin" };
  const copy = createHome({});
  const lay = (part: string) => cpSync(path.join(checkout, part), path.join(copy, part), { recursive: true });
  ["bin", "dist", "package.json"].forEach(lay);
  const command = [process.execPath, path.join(copy, "bin/hookscope.js")];
  const list = (...flags: string[]) => runCli(["list", "--json", "--offline", ...flags], { env, command });
  const cacheDir = path.join(home, ".hookscope/cache");
  const stored = () => statSync(path.join(cacheDir, readdirSync(cacheDir).join()));

  const uncached = await list("--read-only");
  expect(uncached.code).toBe(0);
  expect(existsSync(cacheDir)).toBe(false);

  await list();
  const { ino, mode } = stored();
  expect(mode & 0o777).toBe(0o600);
  expect(await list()).toEqual(uncached);
  expect(stored().ino).toBe(ino);

  lay("dist");
  expect(await list()).toEqual(uncached);
  expect(stored().ino).not.toBe(ino);
});

test("a console leaves the cache that a command would, unless it is read-only", async () => {
  const { home } = manyOpenClawHooks(24);
  const env = { HOME: home, HOOKSCOPE_HOME: createHome() };
  const serve = async (...flags) => (await startConsole({ args: ["--offline", ...flags], env })).stop();
  const cacheDir = path.join(env.HOOKSCOPE_HOME, "cache");
  const inode = () => statSync(path.join(cacheDir, readdirSync(cacheDir).join())).ino;

  await serve("--read-only");
  expect(existsSync(cacheDir)).toBe(false);

  await serve();
  const first = inode();
  await serve();
  expect((await runCli(["list", "--json", "--offline"], { env })).code).toBe(0);
  expect(inode()).toBe(first);
});
