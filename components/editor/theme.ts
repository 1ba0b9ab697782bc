import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const color = (name: string) => `var(--color-${name})`;
const tint = (name: string, percent: number) => `color-mix(in srgb, ${color(name)} ${percent}%, transparent)`;

/** Close to the colours of the read-only source view. */
const SYNTAX = HighlightStyle.define([
  { tag: tags.keyword, color: "light-dark(#ba1f29, #ff7b72)" },
  { tag: [tags.string, tags.regexp, tags.url], color: "light-dark(#0a3069, #a5d6ff)" },
  { tag: [tags.number, tags.bool, tags.null, tags.monospace], color: "light-dark(#0550ae, #79c0ff)" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName)],
    color: "light-dark(#7548c9, #d2a8ff)",
  },
  { tag: [tags.typeName, tags.className], color: "light-dark(#953800, #ffa657)" },
  { tag: tags.definition(tags.propertyName), color: "light-dark(#116329, #7ee787)" },
  { tag: [tags.comment, tags.meta], color: color("muted") },
  { tag: [tags.heading, tags.strong], fontWeight: "bold" },
  { tag: tags.emphasis, fontStyle: "italic" },
]);

const underline = (name: string) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy ${color(name)} 1px`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const CHROME = EditorView.theme({
  "&": { flex: "1", minHeight: "0", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  // Not `.cm-focused`, which is set a moment after the focus arrives.
  "&:has(.cm-content:focus)::after": {
    content: "''",
    position: "absolute",
    inset: "0",
    zIndex: "300",
    pointerEvents: "none",
    border: `2px solid ${color("accent")}`,
    borderRadius: "11px",
  },
  ".cm-scroller": {
    flex: "1",
    overflow: "auto",
    fontFamily: "var(--font-mono)",
    fontVariantLigatures: "none",
    lineHeight: "22px",
  },
  ".cm-content": { padding: "8px 8px 8px 0", caretColor: color("ink") },
  ".cm-gutters": { border: "none", background: "none", color: color("muted") },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 0" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "6px 0 0 6px" },
  ".cm-lint-marker": { width: "10px", height: "10px" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: tint("ink", 4) },
  "&.cm-focused .cm-matchingBracket, .cm-searchMatch": { background: tint("accent", 20) },
  ".cm-searchMatch-selected": { outline: `1px solid ${color("accent")}` },
  ".cm-lintRange-error": underline("bad"),
  ".cm-lintRange-warning": underline("warning"),
  ".cm-lintRange-info": underline("edge"),
  ".cm-tooltip": {
    maxWidth: "min(32rem, 90vw)",
    border: `1px solid ${color("line")}`,
    borderRadius: "8px",
    background: color("card"),
    boxShadow: "0 4px 16px #00000026",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { padding: "4px", fontFamily: "var(--font-mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px", borderRadius: "4px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: color("accent"), color: color("on-accent") },
  ".cm-completionDetail": { fontFamily: "var(--font-sans)", fontStyle: "normal" },
  ".cm-panels": { background: color("inset"), color: "inherit" },
  ".cm-panels-top": { borderBottom: `1px solid ${color("line")}` },
  ".cm-textfield, .cm-button": {
    border: `1px solid ${color("edge")}`,
    borderRadius: "6px",
    background: color("card"),
    fontSize: "12px",
  },
});

export const THEME = [CHROME, syntaxHighlighting(SYNTAX)];
