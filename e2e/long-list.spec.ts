import { expect } from "@playwright/test";
import { button, card, read, test, untilLive } from "./support/browser";
import { chromiumPath } from "./support/programs";

const CONFIG = ".openclaw/openclaw.json";
const NAMES = Array.from({ length: 100 }, (_, n) => `hook-${String(n).padStart(2, "0")}`);

const INSTALL = {
  [CONFIG]: JSON.stringify({ hooks: { internal: { enabled: true } }, logging: { file: "~/gateway.log" } }),
  ...Object.fromEntries(
    NAMES.flatMap((name) => [
      [
        `.openclaw/hooks/${name}/HOOK.md`,
        `---\nname: ${name}\ndescription: A hook\nmetadata: {"openclaw":{"events":["command:new"]}}\n---\n`,
      ],
      [`.openclaw/hooks/${name}/handler.js`, "module.exports = () => {};\n"],
    ]),
  ),
};

test.skip(!chromiumPath(), "Chromium was not found.");

test("a long list is drawn as it is reached, and searched and selected whole", async ({ page, open }) => {
  const { home } = await open("/", INSTALL);
  const linkOf = (name: string) => card(page, name).getByRole("link", { name });
  await expect(page).toHaveURL(/\/hooks$/);
  await expect(card(page, "hook-00")).toBeVisible();
  await expect(card(page, "hook-99")).toHaveCount(0);

  await test.step("the filter finds a card that was never drawn", async () => {
    await page.keyboard.press("/");
    await page.keyboard.type("hook-99");
    await expect(page.getByRole("article")).toHaveCount(1);
    await expect(card(page, "hook-99")).toBeVisible();
    await page.getByRole("searchbox").clear();
  });

  await test.step("Tab leads on to the next card, and the switch works there", async () => {
    for (const n of [11, 23, 35]) {
      await card(page, `hook-${n}`).getByRole("switch").focus();
      await expect(card(page, `hook-${n + 1}`)).toBeAttached();
      await page.keyboard.press("Tab");
      await expect(linkOf(`hook-${n + 1}`)).toBeFocused();
    }
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    await expect.poll(() => read(home, CONFIG)).toContain("hook-36");
  });

  await test.step("Show the rest keeps the keyboard in the list", async () => {
    await page.goto(new URL("/hooks", page.url()).href);
    await untilLive(page);
    await button(page, "Show the rest").press("Enter");
    await expect(page.getByRole("article")).toHaveCount(NAMES.length);
    await expect(page.locator("article a:focus")).toHaveCount(1);
  });

  await test.step("all that the filter admits is selected", async () => {
    await page.goto(new URL("/hooks?select=", page.url()).href);
    await untilLive(page);
    await button(page, "Select all shown").click();
    await expect(page.getByText("100 selected")).toBeVisible();
  });
});
