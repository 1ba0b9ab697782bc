import { expect, test } from "vitest";
import { EDITABLE_SCOPES } from "@/lib/claude-code/handlers";
import { saveHook } from "@/lib/claude-code/intents";
import { RECIPE_DEFAULTS } from "@/lib/claude-code/recipes";
import { openDesk } from "../changes";
import { claudeFixture, PROJECT } from "../fixtures/install";
import { addRecipe } from "../fixtures/recipe";
import { survey } from "../survey";
import { sampleOf } from "../test-run/samples";
import { whereAdded } from "./added";

const TEXT = `it's "$(x)"\nroom='1'\n한글`;
const RECIPES = [
  { ...RECIPE_DEFAULTS.notify, sound: false, via: "terminal" as const, when: ["idle_prompt"] },
  { ...RECIPE_DEFAULTS["protect-files"], patterns: ["*.pem", "!a.pem"], reason: TEXT },
  { ...RECIPE_DEFAULTS["restore-rules"], rules: TEXT, file: "규칙.md" },
  { ...RECIPE_DEFAULTS.handover, introduction: TEXT },
];

test.each(EDITABLE_SCOPES)(
  "in the %s settings, each recipe is healthy, readable and added once",
  async (scope) => {
    const fixture = claudeFixture({}, { project: "내 $앱" });
    for (const recipe of RECIPES) {
      expect((await addRecipe(fixture, scope, recipe)).outcome).toBe("saved");
      expect((await addRecipe(fixture, scope, recipe)).outcome).toBe("unchanged");
      expect(whereAdded(fixture.read(), recipe.id)).toMatchObject([{ scope, recipe }]);
    }
    const { hooks, problems } = survey(fixture.read());
    expect([...problems, ...hooks.flatMap((hook) => hook.problems)]).toEqual([]);
    expect(hooks.map(({ entry }) => entry.name)).toEqual(
      RECIPES.map(({ id }) => expect.stringContaining(id) as string),
    );
    expect(sampleOf("PreToolUse", fixture.read(), hooks[1]?.entry).input.context).toMatchObject({
      tool_input: { file_path: `${fixture.project}/example.pem` },
    });
  },
);

test("adding it again changes its options and switches it on, under the same id", async () => {
  const fixture = claudeFixture();
  await addRecipe(fixture, "project", { id: "handover" });
  const ids = fixture.read().hooks.map(({ id }) => id);
  await openDesk(fixture.host, fixture.dataDir).save(
    { kind: "switch", ids, on: false },
    { source: "cli", accept: () => true },
  );

  const { preview } = await addRecipe(fixture, "project", {
    id: "handover",
    when: ["resume"],
    file: "NEXT.md",
  });
  expect(preview.notes.join()).toMatch(/This replaces.*NEXT\.md` does not exist yet/);
  expect(fixture.read().hooks).toMatchObject([{ id: ids[0], matcher: "resume", parked: false }]);
});

test("a script of the user's own is not replaced", async () => {
  const fixture = claudeFixture({ "app/.claude/hooks/notify.sh": "say hi\n", [PROJECT]: {} });
  await expect(addRecipe(fixture, "project", { id: "notify" })).rejects.toThrow("a script of your own");
});

test("moving a project's recipe to the user settings warns that its script stays behind", async () => {
  const fixture = claudeFixture();
  await addRecipe(fixture, "project", { id: "protect-files" });
  const move = saveHook.parse({ ...fixture.read().hooks[0], kind: "save-hook", scope: "user" });
  const { warnings } = await openDesk(fixture.host, fixture.dataDir).preview(move);
  expect(warnings.join()).toContain("will now run in every project");
});
