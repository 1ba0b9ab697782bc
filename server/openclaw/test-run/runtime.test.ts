import { chmodSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { layOut } from "@/e2e/support/layout";
import { readInstall } from "../install";
import { findRuntime } from "./runtime";

afterAll(removeHomes);

test("the Node beside `openclaw` comes before the one on PATH, unless the gateway's version says otherwise", async () => {
  const programs = {
    "first/node": "v24.1.0",
    "second/node": "v24.2.0",
    "second/openclaw": "",
    "old/node": "v18.0.0",
  };
  const files = Object.fromEntries(
    Object.entries(programs).map(([name, said]) => [name, `#!/bin/sh\necho ${said}\n`]),
  );
  const { host, home } = layOut({ config: {}, files });
  for (const name of Object.keys(files)) chmodSync(path.join(home, name), 0o755);
  const find = async (PATH: string, nodeVersion?: string) =>
    findRuntime(
      await readInstall({ ...host, env: { ...host.env, PATH } }),
      nodeVersion ? { pid: process.pid, nodeVersion } : null,
    );

  expect(await find("first:second")).toMatchObject({ path: path.join(home, "second/node"), source: "path" });
  expect(await find("first:second", "v24.1.0")).toMatchObject({ path: path.join(home, "first/node") });
  expect(await find("old")).toMatchObject({ path: process.execPath, source: "hookscope" });
});
