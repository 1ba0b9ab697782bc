import { createHighlighterCore } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import type { SourceFile } from "@/lib/hook";

const MAX_LINES = 5000;
/** Highlighting holds up the server, so longer files are shown plain. */
const MAX_HIGHLIGHTED_LENGTH = 60_000;
const THEMES = { light: "github-light-default", dark: "github-dark-default" };

const highlighter = createHighlighterCore({
  engine: createJavaScriptRegexEngine(),
  themes: [import("shiki/themes/github-light-default.mjs"), import("shiki/themes/github-dark-default.mjs")],
  langs: [
    import("shiki/langs/typescript.mjs"),
    import("shiki/langs/markdown.mjs"),
    import("shiki/langs/yaml.mjs"),
  ],
});

export async function highlight(path: string, text: string): Promise<SourceFile> {
  const all = text.replace(/^\uFEFF|(\r\n?|\n)$/g, "").split(/\r\n?|\n/);
  const shown = all.slice(0, MAX_LINES);
  const notice =
    all.length > MAX_LINES ? `Only the first ${MAX_LINES} of ${all.length} lines are shown.` : null;
  if (text.length > MAX_HIGHLIGHTED_LENGTH)
    return { path, notice, lines: shown.map((line) => [{ text: line }]) };

  const tokens = (await highlighter).codeToTokensWithThemes(shown.join("\n"), {
    lang: path.endsWith(".md") ? "markdown" : "typescript",
    themes: THEMES,
    tokenizeMaxLineLength: 1000,
  });
  const lines = tokens.map((line) =>
    line.map(({ content, variants }) => ({
      text: content,
      light: variants.light?.color,
      dark: variants.dark?.color,
    })),
  );
  return { path, notice, lines };
}
