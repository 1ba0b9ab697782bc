import { hookUrl } from "@/components/hooks/search-params";
import type { Entry } from "@/components/palette/entries";
import { RECIPE_IDS, RECIPES } from "@/lib/claude-code/recipes";
import type { Hook } from "@/lib/hook";
import { recipeUrl } from "./list-parts";

export function paletteEntries(): Entry[] {
  return [
    {
      group: "Pages",
      label: "Parked hooks",
      keywords: "off uninstall",
      action: { href: "/settings#parked" },
    },
    ...RECIPE_IDS.map((id) => ({
      group: "Recipes",
      label: `Recipe: ${RECIPES[id].label}`,
      detail: RECIPES[id].summary,
      keywords: RECIPES[id].summary,
      action: { href: recipeUrl(id) },
    })),
  ];
}

const TABS = [
  { tab: "edit", label: "Edit", keywords: "move scope matcher timeout" },
  { tab: "test", label: "Test", keywords: "run" },
  { tab: "runs", label: "Runs", keywords: "trace latency" },
] as const;

export function paletteTabs({ id, name }: Hook): Entry[] {
  return TABS.map(({ tab, label, keywords }) => ({
    group: "Tabs",
    label: `${name} › ${label}`,
    keywords,
    action: { href: hookUrl(id, { tab }) },
  }));
}
