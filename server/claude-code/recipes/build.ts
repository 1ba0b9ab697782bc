import { readFileSync } from "node:fs";
import path from "node:path";
import { RECIPES, STARTS, WAITS, type Recipe } from "@/lib/claude-code/recipes";
import { PACKAGE_DIR } from "@/server/package";
import { quoted } from "../recorder/quote";

const SCRIPTS = path.join(PACKAGE_DIR, "server/claude-code/recipes/scripts");

/** What is left of Claude Code's 10,000 characters for a hook's output, after headings and paths. */
const ROOM = 8000;

interface Parts {
  matcher: string;
  variables: Record<string, string>;
  library: "read-field" | "print-file";
}

const matcherOf = <Value>(all: readonly Value[], chosen: Value[]) =>
  all.filter((value) => chosen.includes(value)).join("|");

function partsOf(recipe: Recipe): Parts {
  switch (recipe.id) {
    case "notify":
      return {
        matcher: matcherOf(WAITS, recipe.when),
        variables: { title: recipe.title, via: recipe.via, sound: recipe.sound ? "yes" : "no" },
        library: "read-field",
      };
    case "protect-files":
      return {
        matcher: "Edit|Write|MultiEdit|NotebookEdit",
        variables: { patterns: recipe.patterns.join("\n"), reason: recipe.reason },
        library: "read-field",
      };
    case "restore-rules":
      return {
        matcher: "compact",
        variables: { rules: recipe.rules, rules_file: recipe.file, room: String(ROOM - recipe.rules.length) },
        library: "print-file",
      };
    case "handover":
      return {
        matcher: matcherOf(STARTS, recipe.when),
        variables: { handover: recipe.file, introduction: recipe.introduction, room: String(ROOM) },
        library: "print-file",
      };
  }
}

/** How every script of this recipe begins, which tells it from a user's own file of the same name. */
export const headingOf = ({ id }: Recipe) =>
  `#!/bin/sh\n# ${RECIPES[id].summary}.\n# ${RECIPES[id].label}: a Claude Code hook, first written by Hookscope.`;

/** A recipe's matcher, and a script that stands alone: it needs a POSIX shell and its usual tools. */
export function buildRecipe(recipe: Recipe): { matcher: string; script: string } {
  const { matcher, variables, library } = partsOf(recipe);
  const source = (name: string) => readFileSync(path.join(SCRIPTS, `${name}.sh`), "utf8").trimEnd();
  const sections = [
    `${headingOf(recipe)} It is yours to edit.`,
    Object.entries(variables)
      .map(([name, value]) => `${name}=${quoted(value)}`)
      .join("\n"),
    'export PATH="${PATH:+$PATH:}/usr/bin:/bin" LC_ALL=C',
    source(library),
    source(recipe.id),
  ];
  return { matcher, script: `${sections.join("\n\n").replaceAll("\r\n", "\n")}\n` };
}
