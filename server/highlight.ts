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

/** Loaded when a file first needs one. */
const GRAMMARS = {
  json: () => import("shiki/langs/json.mjs"),
  python: () => import("shiki/langs/python.mjs"),
  shellscript: () => import("shiki/langs/shellscript.mjs"),
};

async function languageOf(path: string, firstLine = ""): Promise<string> {
  if (path.endsWith(".md")) return "markdown";
  if (/\.[cm]?[jt]s$/.test(path) || /^#!.*\b(node|bun|deno)\b/.test(firstLine)) return "typescript";
  const isPython = path.endsWith(".py") || /^#!.*\b(python|uv\b)/.test(firstLine);
  const isShell = /\.(ba|z)?sh$/.test(path) || /^#!.*sh\b/.test(firstLine);
  const language = path.endsWith(".json") ? "json" : isPython ? "python" : isShell ? "shellscript" : null;
  if (language) await (await highlighter).loadLanguage(GRAMMARS[language]());
  return language ?? "text";
}

export async function highlight(path: string, text: string): Promise<SourceFile> {
  const all = text.replace(/^\uFEFF|(\r\n?|\n)$/g, "").split(/\r\n?|\n/);
  const shown = all.slice(0, MAX_LINES);
  const notice =
    all.length > MAX_LINES ? `Only the first ${MAX_LINES} of ${all.length} lines are shown.` : null;
  if (text.length > MAX_HIGHLIGHTED_LENGTH)
    return { path, notice, lines: shown.map((line) => [{ text: line }]) };

  const tokens = (await highlighter).codeToTokensWithThemes(shown.join("\n"), {
    lang: await languageOf(path, shown[0]),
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
