import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkHandler } from "@/server/openclaw/handler/check";
import { builtinExports, isNodeGlobal, isNodeModule } from "@/server/openclaw/handler/platform";
import { corpus } from "./handler-corpus";
import { realOpenClaw } from "./support/programs";

const real = realOpenClaw();
const WARNINGS = ["handler-export-class", "handler-throws-when-run"];

/** Imports each handler as the gateway does, and notes why it failed, or null. */
const IMPORT_ALL = `
  import { readFileSync, writeFileSync } from "node:fs";
  import { pathToFileURL } from "node:url";
  const failures = [];
  for (const { path, exportName } of JSON.parse(readFileSync("handlers.json", "utf8"))) {
    try {
      const mod = await import(pathToFileURL(path) + "?t=1");
      failures.push(typeof mod[exportName] === "function" ? null : "not a function");
    } catch (error) {
      failures.push(String(error));
    }
  }
  writeFileSync("failures.json", JSON.stringify(failures));
`;

describe.skipIf(!real)("the handler check against the gateway's Node", () => {
  const cases = Object.entries(corpus)
    .flatMap(([expected, group]) => Object.entries(group).map(([name, files]) => ({ expected, name, files })))
    .map((item, index) => ({ ...item, index }));
  let root, handlers, failures;

  const runNode = (...args) =>
    execFileSync(real.node, ["--no-warnings", ...args], {
      cwd: root,
      env: { HOME: root },
      encoding: "utf8",
      stdio: "pipe",
    });

  beforeAll(() => {
    root = realpathSync(mkdtempSync(path.join(tmpdir(), "hookscope-handlers-")));
    handlers = cases.map(({ index, files: { as = "default", ...files } }) => {
      const paths = Object.entries(files).map(([name, text]) => {
        const file = path.join(root, String(index), "내 hook", name);
        mkdirSync(path.dirname(file), { recursive: true });
        writeFileSync(file, text);
        return file;
      });
      return { path: paths[0], exportName: as };
    });
    writeFileSync(path.join(root, "handlers.json"), JSON.stringify(handlers));
    writeFileSync(path.join(root, "import-all.mjs"), IMPORT_ALL);
    runNode("import-all.mjs");
    failures = JSON.parse(readFileSync(path.join(root, "failures.json"), "utf8"));
  });

  afterAll(() => rmSync(root, { recursive: true, force: true }));

  test.each(cases)("$expected: $name", ({ expected, index }) => {
    const { imports, problems } = checkHandler(handlers[index]);
    const codes = [...new Set(problems.map((problem) => problem.code))];

    if (expected === "yes") {
      expect(failures[index]).toBeNull();
      expect({ imports, codes }).toEqual({ imports: "yes", codes: [] });
    } else if (WARNINGS.includes(expected)) {
      expect(failures[index]).toBeNull();
      expect({ imports, codes }).toEqual({ imports: "yes", codes: [expected] });
      const call = `(await import(${JSON.stringify(handlers[index].path)})).default()`;
      expect(() => runNode("--input-type=module", "-e", call)).toThrow(/ReferenceError|without 'new'/);
    } else if (expected === "unknown") {
      expect({ imports, codes }).toEqual({ imports: "unknown", codes: ["handler-unverified"] });
    } else {
      expect(failures[index]).not.toBeNull();
      expect({ imports, codes }).toEqual({ imports: "no", codes: [expected] });
    }
    for (const { place, summary, message } of problems) {
      expect(place.line).toBeGreaterThan(0);
      expect(summary.length).toBeLessThanOrEqual(100);
      expect(summary + message).not.toContain("secret-text");
    }
  });

  test("a wanted module type makes the handler load", () => {
    const mended = handlers.flatMap((handler) => {
      const { wantedType: type } = checkHandler(handler);
      if (type)
        writeFileSync(path.join(path.dirname(handler.path), "package.json"), JSON.stringify({ type }));
      return type && checkHandler(handler).imports === "yes" ? [handler] : [];
    });
    writeFileSync(path.join(root, "handlers.json"), JSON.stringify(mended));
    runNode("import-all.mjs");
    expect(JSON.parse(readFileSync(path.join(root, "failures.json"), "utf8"))).toEqual(Array(3).fill(null));
  });

  test.each([
    ["handler.mjs", 'import "./a.mjs";\nimport "./a.json" with { type: "json" };\nexport default () => {};'],
    ["handler.cjs", 'require("./a.mjs");\nrequire("./a.json");\nmodule.exports = () => {};'],
  ])("the cached files of %s are those that a second import does not read", (name, code) => {
    const folder = mkdtempSync(path.join(root, "cached-"));
    const files = Object.entries({ [name]: code, "a.mjs": "", "a.json": "{}" }).map(([file, text]) => {
      writeFileSync(path.join(folder, file), text);
      return path.join(folder, file);
    });
    const survivesDamage = (file) => `
      import fs from "node:fs";
      const [handler, file] = ${JSON.stringify([files[0], file])};
      const text = fs.readFileSync(file);
      await import(handler + "?t=1");
      fs.writeFileSync(file, "}");
      console.log(await import(handler + "?t=2").then(() => true, () => false));
      fs.writeFileSync(file, text);`;
    const kept = files.filter((file) =>
      JSON.parse(runNode("--input-type=module", "-e", survivesDamage(file))),
    );
    expect(checkHandler({ path: files[0], exportName: "default" }).cachedFiles).toEqual(kept);
  });

  test("the five bundled handlers are quiet", () => {
    const bundled = path.join(real.packageDir, "dist", "bundled");
    const checks = readdirSync(bundled).map((name) =>
      checkHandler({ path: path.join(bundled, name, "handler.js"), exportName: "default" }),
    );
    expect(checks.map(({ imports, problems }) => [imports, problems])).toEqual(Array(5).fill(["yes", []]));
  });

  test("every built-in module, export and global of that Node is known", () => {
    const script = `
      const globals = Object.getOwnPropertyNames(globalThis);
      const modules = require("module").builtinModules.map((name) => [name, Object.keys(require(name))]);
      console.log(JSON.stringify({ globals, modules }));`;
    writeFileSync(path.join(root, "platform.cjs"), script);
    const { globals, modules } = JSON.parse(runNode("platform.cjs"));

    expect(globals.filter((name) => !isNodeGlobal(name))).toEqual([]);
    for (const [module, names] of modules) {
      expect(isNodeModule(module), module).toBe(true);
      expect(names.filter((name) => builtinExports(module, name) === false)).toEqual([]);
    }
  });
});
