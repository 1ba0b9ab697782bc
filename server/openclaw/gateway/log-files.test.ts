import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { createHome, removeHomes } from "@/e2e/support/home";
import { gatewayLogFiles } from "./log-files";

afterAll(removeHomes);

function logsAmong(names, { configured, profile = null }) {
  const home = createHome(Object.fromEntries(names.map((name) => [name, ""])));
  const files = gatewayLogFiles({
    configured: configured?.replace("~", home),
    profile,
    env: { HOME: home, TMPDIR: home },
  });
  return files.map((file) => path.relative(home, file));
}

test("a configured file follows its rotations", () => {
  const names = ["g.log", "g.1.log", "g.2.log", "other.log"];
  expect(logsAmong(names, { configured: "~/g.log" })).toEqual(["g.2.log", "g.1.log", "g.log"]);
});

test("a configured name with a date stands for every day", () => {
  const days = ["openclaw-2026-01-31.log", "openclaw-2026-02-01.1.log", "openclaw-2026-02-01.log"];
  expect(logsAmong(days, { configured: "~/openclaw-YYYY-MM-DD.log" })).toEqual(days);
});

test("a profile has default files of its own", () => {
  const inTemp = (name) => `openclaw-${process.getuid()}/${name}-2026-02-01.log`;
  const names = ["openclaw", "openclaw-my", "openclaw-my---1test-0x"].map(inTemp);
  expect(logsAmong(names, { profile: "my-Test_x" })).toEqual([names[2]]);
});

test("a missing folder has no logs", () => {
  expect(logsAmong([], { configured: "~/absent/g.log" })).toEqual([]);
});
