// What is wrong with a page as it stands. Each answer is a list of findings, empty for a sound page.
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";

export async function axeViolations(page: Page): Promise<string[]> {
  // The default mode opens another page for each check, to reach into frames. Hookscope has none.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
}

/** A page or dialog that scrolls sideways, and a dialog whose last button must be scrolled to. */
export function overflows(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const dialog = document.querySelector("[role=dialog]");
    const lastButton = [...(dialog?.querySelectorAll("button") ?? [])].at(-1);
    const findings = [document.documentElement, dialog].flatMap((box) =>
      box && box.scrollWidth > box.clientWidth ? `${box.tagName} is ${box.scrollWidth} px wide` : [],
    );
    if (
      dialog &&
      lastButton &&
      lastButton.getBoundingClientRect().bottom > dialog.getBoundingClientRect().bottom
    )
      findings.push(`“${lastButton.textContent}” is below the dialog's edge`);
    return findings;
  });
}

/** Presses Tab, and names each stop at which the focus has no outline or is off the screen. */
export async function hiddenFocus(page: Page, presses: number): Promise<string[]> {
  const findings: string[] = [];
  for (let press = 0; press < presses; press++) {
    await page.keyboard.press("Tab");
    const stop = await page.evaluate(() => {
      const focused = document.activeElement;
      if (!focused || focused === document.body) return null;
      const editor = focused.closest(".cm-editor");
      const { top, bottom, width } = (editor ?? focused).getBoundingClientRect();
      // The editor draws its ring over its gutter too, as a border.
      const ring = editor
        ? getComputedStyle(editor, "::after").borderTopWidth !== "0px"
        : getComputedStyle(focused).outlineStyle !== "none";
      const isShown = ring && width > 1 && bottom > 0 && top < innerHeight;
      return { isShown, html: focused.outerHTML.slice(0, 160) };
    });
    if (!stop) break;
    if (!stop.isShown) findings.push(`no focus to be seen on ${stop.html}`);
  }
  return findings;
}
