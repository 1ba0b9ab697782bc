import { expect, test } from "vitest";
import { readForm, type FormEdits } from "@/lib/claude-code/hook-form";
import { saveHook } from "@/lib/claude-code/intents";
import { openDesk } from "./changes";
import { claudeFixture, command, MANAGED, settingsWith, USER } from "./fixtures/install";
import { checkHook, findSaved, openHook } from "./form";
import { survey } from "./survey";

function opened(contents: Record<string, unknown>) {
  const fixture = claudeFixture(contents);
  const before = survey(fixture.read());
  const id = before.hooks[0]?.entry.id ?? "";
  const stored = openHook(before, id);
  const intentOf = (edits: FormEdits) =>
    saveHook.parse({ kind: "save-hook", id, ...readForm(stored, edits) });
  return { ...fixture, before, stored, intentOf };
}

test("a secret never reaches the form, and survives a move with an unknown key", async () => {
  const headers = { Authorization: "Bearer s3cret-value" };
  const handler = { type: "http", url: "http://localhost:1/", headers, note: "mine" };
  const { host, dataDir, read, stored, intentOf } = opened({
    [USER]: settingsWith("Stop", undefined, handler),
  });
  expect(JSON.stringify(stored)).not.toContain("s3cret");

  const shown = readForm(stored, {}).fields.find(({ key }) => key === "headers")?.text;
  const intent = intentOf({ scope: "local", headers: `${shown}\nAccept: text/plain` });
  await openDesk(host, dataDir).save(intent, { source: "cli", accept: () => true });
  expect(findSaved(survey(read()), intent)?.entry).toMatchObject({
    scope: "local",
    handler: { ...handler, headers: { ...headers, Accept: "text/plain" } },
  });
});

test("a draft gets the problems that its card would", () => {
  const { before, dataDir, intentOf } = opened({
    [USER]: settingsWith("PreToolUse", "Edit", command("true")),
  });
  expect(checkHook(before, dataDir, intentOf({ matcher: "Write" }))).toEqual([]);
  expect(checkHook(before, dataDir, intentOf({ matcher: "write" }))[0]?.message).toContain("`Write`");
});

test("a managed hook is locked, with the reason", () => {
  const { stored } = opened({ [MANAGED]: settingsWith("Stop", undefined, command("true")) });
  expect(stored.locked).toContain("administrator");
});
