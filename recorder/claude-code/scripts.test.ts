import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, describe, expect, it } from "vitest";
import { createHome, removeHomes } from "@/e2e/support/home";
import { isObserver, observerHandler } from "@/server/claude-code/recorder/observer";
import { OBSERVER_SCRIPTS, shippedScript, TRACER_SCRIPTS } from "@/server/claude-code/recorder/places";
import {
  droppedFrom,
  readRecord,
  spoolBytes,
  waitingIn,
  type SpoolRecord,
} from "@/server/claude-code/recorder/spool";
import { unwrap, wrap } from "@/server/claude-code/recorder/trace";

afterAll(removeHomes);

const MIB = 2 ** 20;
/** More than a pipe holds, so a hook that leaves it unread breaks the pipe. */
const LARGE = "한".repeat(200_000);
const SILENT = { code: 0, stdout: "", stderr: "", tookInput: true };

describe.each(["/bin/sh", "/bin/bash"])("under %s", (program) => {
  // On macOS, `sh` is bash under that name.
  const shell = path.join(createHome(), "sh");
  symlinkSync(program, shell);

  function setUp() {
    const configDir = path.join(createHome(), "it's 설정 $x");
    const folder = path.join(configDir, "hookscope");
    const spool = path.join(folder, "spool");
    mkdirSync(folder, { recursive: true });
    for (const name of [...OBSERVER_SCRIPTS, ...TRACER_SCRIPTS])
      writeFileSync(path.join(folder, name), shippedScript(name));

    async function run(command: string, input: string, env = {}) {
      const child = spawn(shell, ["-c", command], {
        env: {
          PATH: "/usr/bin:/bin",
          CLAUDE_CONFIG_DIR: configDir,
          CLAUDE_PROJECT_DIR: "/a b",
          ...env,
        } as never,
      });
      const taken = new Promise((resolve) =>
        child.stdin.on("error", () => resolve(false)).on("finish", () => resolve(true)),
      );
      child.stdin.end(input);
      const [out, err, tookInput] = await Promise.all([
        buffer(child.stdout),
        buffer(child.stderr),
        taken,
        once(child, "close"),
      ]);
      return {
        code: child.exitCode,
        stdout: out.toString("latin1"),
        stderr: err.toString("latin1"),
        tookInput,
      };
    }
    const observe = (input: string, env = {}, prefix = "") =>
      run(prefix + observerHandler(folder).command, input, env);
    const records = () => waitingIn(spool).map(readRecord) as SpoolRecord[];
    return { folder, spool, run, observe, records };
  }

  it("keeps parallel and large payloads whole, for their owner alone, whatever the PATH", async () => {
    const { spool, observe, records } = setUp();
    const inputs = Array.from({ length: 8 }, (_, index) => `${index}${LARGE}\n`);
    const results = await Promise.all(inputs.map((input) => observe(input, { PATH: "/nowhere" })));
    expect(results).toEqual(inputs.map(() => SILENT));
    expect(
      records()
        .map(({ payload }) => inputs.indexOf(payload))
        .sort(),
    ).toEqual([...inputs.keys()]);
    expect(records()[0]?.project).toBe("/a b");
    expect(statSync(spool).mode & 0o777).toBe(0o700);
    expect(records().map(({ file }) => statSync(file).mode & 0o777)).toEqual(inputs.map(() => 0o600));
  });

  const mishaps: Record<string, (at: ReturnType<typeof setUp>) => void> = {
    "its folder is gone": ({ folder }) => rmSync(folder, { recursive: true }),
    "a helper script is gone": ({ folder }) => rmSync(path.join(folder, "make-room.sh")),
    "the spool is a file": ({ spool }) => writeFileSync(spool, ""),
    "the spool is a broken link": ({ spool }) => symlinkSync(`${spool}-gone`, spool),
  };

  it.each(Object.entries(mishaps))("lets the session and a traced hook go on when %s", async (_, mishap) => {
    const at = setUp();
    mishap(at);
    expect(await at.observe(LARGE)).toEqual(SILENT);
    const traced = await at.run(wrap("wc -c | tr -d ' '; echo no >&2; exit 2"), LARGE);
    expect(traced).toEqual({ code: 2, stdout: "600000\n", stderr: "no\n", tookInput: true });
  });

  it("lets them go on when no byte can be written, as on a full disk", async () => {
    const { observe, run } = setUp();
    const full = "ulimit -f 0; trap '' XFSZ; ";
    expect(await observe(LARGE, {}, full)).toEqual(SILENT);
    const traced = await run(full + wrap("wc -c | tr -d ' '; echo no >&2; exit 2"), LARGE);
    expect(traced).toEqual({ code: 2, stdout: "600000\n", stderr: "no\n", tookInput: true });
  });

  it("passes a traced command's input, output, exit code and environment through", async () => {
    const { run, records, spool } = setUp();
    const commands = [
      "cat; printf '\\377\\0end' >&2; exit 7",
      'cat >/dev/null; env | grep -v "^SHLVL=" | sort; umask; ulimit -f; echo "$#" \'it\'"\'"s # a comment',
      "cat >/dev/null\nif then",
    ];
    for (const command of commands) {
      expect(await run(wrap(command), `${LARGE}\n\n`)).toEqual(await run(command, `${LARGE}\n\n`));
      expect(unwrap(wrap(command))).toBe(command);
    }
    await expect.poll(() => records().map(({ trace }) => trace?.end?.exitCode)).toEqual([7, 0, 2]);
    const [first] = records();
    expect(first?.payload === `${LARGE}\n\n`).toBe(true);
    expect(first?.trace?.command).toBe(commands[0]);
    expect(statSync(`${first?.file}.out`)).toMatchObject({ size: 64 * 1024, mode: 0o100600 });
    expect(readdirSync(spool).filter((name) => name.startsWith("."))).toEqual([]);
  });

  it("prints nothing of its own when a traced command is killed", async () => {
    const killed = await setUp().run(wrap("echo last >&2; kill -9 $$"), "");
    expect(killed).toMatchObject({ code: 137, stdout: "", stderr: "last\n" });
  });

  it.each(["pipefail", "allexport"])("keeps a block under SHELLOPTS=%s", async (SHELLOPTS) => {
    const { run } = setUp();
    const command = "/bin/echo no >&2; cat >/dev/null; exit 2";
    expect(await run(wrap(command), LARGE, { SHELLOPTS })).toEqual(await run(command, LARGE, { SHELLOPTS }));
    expect((await run(wrap("true"), LARGE, { SHELLOPTS })).code).toBe(0);
  });

  if (program !== "/bin/sh") return;

  it.each([
    { limit: "files", count: 2000, bytes: 0 },
    { limit: "bytes", count: 8, bytes: 8 * MIB },
  ])("drops the older half at its limit in $limit, and counts it", async ({ count, bytes }) => {
    const { spool, observe } = setUp();
    mkdirSync(spool);
    const files = Array.from({ length: count }, (_, index) => path.join(spool, `event-${index}`));
    for (const [index, file] of files.entries()) {
      writeFileSync(file, Buffer.alloc(bytes, "x"));
      utimesSync(file, index + 1, index + 1);
    }
    expect(await observe("new")).toEqual(SILENT);
    const left = waitingIn(spool).map(({ file }) => file);
    expect(left.slice(0, -1)).toEqual(files.slice(count / 2));
    expect(readFileSync(left.at(-1) ?? "", "utf8")).toBe("/a b\0new\0");
    expect(droppedFrom(spool)?.count).toBe(count / 2);
  });

  it("cuts a payload at 16 MiB, and still takes all of it", async () => {
    const { spool, observe } = setUp();
    expect(await observe("x".repeat(17 * MIB))).toEqual(SILENT);
    expect(spoolBytes(spool)).toBe(16 * MIB + 1);
  });
});

it("takes no command of the user's for its own", () => {
  expect(isObserver(observerHandler("/home/me/.claude/hookscope"))).toBe(true);
  expect(isObserver({ command: "sh ~/hookscope/observe.sh" })).toBe(false);
  const edited = wrap("a").replace("'a'", "'a'; rm b; set -- 'c'");
  expect(unwrap(edited)).toBe(edited);
});
