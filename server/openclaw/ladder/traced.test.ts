import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { HOOK, recordedInstall } from "../fixtures/recorded-install";

afterAll(removeHomes);

const HANDLER = 'import { word } from "./helper.mjs";\nexport default () => word;\n';
const FILES = {
  ...hookFiles(HOOK, {}, HANDLER),
  [`${HOOK}/helper.mjs`]: "export const word = 1;\n",
  [`${HOOK}/notes.txt`]: "",
};

const editHandler = (it) => it.edit("handler.js", `${HANDLER}// edited\n`);
const editHelper = (it) => it.edit("helper.mjs", "export const word = 2;\n");
const editHookMd = (it) => it.edit("HOOK.md", `${readFileSync(it.handler.manifestFile, "utf8")}More.\n`);
const breakHandler = (it) => it.edit("handler.js", "export default (;\n");
const reload = (it) => it.reload();
const restart = (it) => it.restart();
const holds = (fields) => (it) => Object.assign(it.handler, fields);
const holdsNothing = (it) => (it.recorder.load.handlers = []);

/** The verdict, then each warning with the gateway's action that it offers. */
async function after(steps, options) {
  const install = await recordedInstall(FILES, options);
  for (const step of steps) step(install);
  const { verdict, problems } = await install.hook();
  const warnings = problems.filter(({ severity }) => severity === "warning");
  return [verdict, ...warnings.map(({ code, fix }) => (fix?.gateway ? `${code}>${fix.gateway}` : code))].join(
    " ",
  );
}

// prettier-ignore
test.each([
  ["a handler that is held", [], "running"],
  ["an edit to a file that it does not import", [(it) => it.edit("notes.txt", "x")], "running"],
  ["no handler", [holdsNothing], "needs-reload not-loaded>reload"],
  ["a namesake from another folder", [holds({ manifestFile: "/elsewhere/a/HOOK.md" })], "needs-reload not-loaded>reload"],
  ["an unnamed handler that may be its own", [holds({ hook: null, candidates: ["a", "b"] })], "unknown"],
  ["an unnamed handler that cannot be", [holds({ hook: null, candidates: ["b", "c"] })], "needs-reload not-loaded>reload"],
  ["a recorder that sees only events", [(it) => Object.assign(it.recorder, { untraced: "why", load: null })], "will-load"],
  ["an edited handler", [editHandler], "old-code old-code>reload"],
  ["an edited handler, reloaded", [editHandler, reload], "running"],
  ["an edited HOOK.md", [editHookMd], "old-code old-code>reload"],
  ["an edited HOOK.md, reloaded", [editHookMd, reload], "running"],
  ["an edited helper", [editHelper], "old-code old-helper>restart"],
  ["an edited helper, reloaded", [editHelper, reload], "old-code old-helper>restart"],
  ["an edited helper, in a new process", [editHelper, restart], "running"],
  ["an edited helper, where a restart keeps the process", [editHelper, (it) => (it.view.restartsInPlace = true)], "old-code old-helper"],
  ["a helper edited after an edited handler was reloaded", [editHandler, reload, editHelper], "old-code old-helper>restart"],
  ["a helper that only the edited handler may import", [editHelper, editHandler, reload], "running maybe-old-helper>restart"],
  ["a handler that was broken since, which no reload can mend", [breakHandler], "wont-load blocks-reload"],
])("%s", async (_, steps, expected) => {
  expect(await after(steps)).toBe(expected);
});

test("a hook that is off reads so only once the gateway has let go of it", async () => {
  expect(await after([], { enabled: false })).toBe("still-loaded still-loaded>reload");
  expect(await after([holdsNothing], { enabled: false })).toBe("off");
});

test.each([
  ["inside its process", false, "old-code"],
  ["as a new process", true, "running"],
])(
  "an edited helper and handler, after the gateway went away and restarted %s",
  async (_, isNew, verdict) => {
    const install = await recordedInstall(FILES);
    const { view, recorder } = install;
    const { hookLists } = view;
    const started = () => ({
      hookLists,
      processStart: recorder.processStartedAt,
      lastLoad: { via: "start", count: 1, failures: [], time: recorder.load.time },
    });
    Object.assign(view, started());
    await install.hook();
    view.hookLists = new Map();
    await install.hook();
    for (const step of [editHelper, editHandler, isNew ? restart : reload]) step(install);
    Object.assign(view, started());
    expect((await install.hook()).verdict).toBe(verdict);
  },
);
