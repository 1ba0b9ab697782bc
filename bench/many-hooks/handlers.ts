import type { Files } from "../../e2e/support/home";

/** The item whose turn it is. */
export const nth = <T>(items: readonly [T, ...T[]], n: number): T => items[n % items.length] ?? items[0];

type Typed = (annotation: string) => string;

/** Helper functions, of which each handler has two to five. */
const STEPS: [(n: number, typed: Typed) => string, ...((n: number, typed: Typed) => string)[]] = [
  (n, typed) => `function shorten${n}(text${typed(": string")}) {
  const clean = text.replace(/\\s+/g, " ").trim();
  if (clean.length <= ${80 + n}) return clean;
  return \`\${clean.slice(0, ${79 + n})}…\`;
}`,
  (n, typed) => `function countWords${n}(text${typed(": string")}) {
  const counts = new Map${typed("<string, number>")}();
  for (const word of text.toLowerCase().split(/\\W+/)) {
    if (word.length < ${2 + (n % 4)}) continue;
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word).join(" ");
}`,
  (n, typed) => `// Card numbers and addresses stay out of the notes.
function redact${n}(text${typed(": string")}) {
  const rules = [/\\b\\d{13,19}\\b/g, /[\\w.+-]+@[\\w-]+\\.\\w+/g];
  return rules.reduce((rest, rule) => rest.replace(rule, "[hidden ${n}]"), text);
}`,
  (n, typed) => `function stamp${n}(text${typed(": string")}, now = new Date()) {
  const hour = now.getHours();
  const part = hour < ${6 + (n % 5)} ? "night" : hour < 18 ? "day" : "evening";
  return \`\${now.toISOString().slice(0, 10)} (\${part}) \${text}\`;
}`,
  (n, typed) => `function titleOf${n}(text${typed(": string")}) {
  try {
    const { title, tags = [] } = JSON.parse(text);
    return [title ?? "Note ${n}", ...tags].join(" #");
  } catch {
    return text.split("\\n")[0] ?? "";
  }
}`,
];

const EVENT_TYPE = `interface HookEvent {
  type: string;
  sessionKey: string;
  messages: string[];
  context: { content?: string; workspaceDir?: string };
}`;

/** How a handler ends: what it imports, and what it does with `note`. */
const ENDINGS = [
  { imports: "", uses: "event.messages.push(note);" },
  {
    imports: 'import { appendFile } from "node:fs/promises";\nimport path from "node:path";',
    uses: 'await appendFile(path.join(event.context.workspaceDir ?? ".", "notes.log"), `${note}\\n`);',
  },
  { imports: "", uses: "if (process.env.NOTES_VERBOSE) console.log(note);" },
  {
    imports: 'import { createHash } from "node:crypto";',
    uses: 'console.log(createHash("sha256").update(note).digest("hex"));',
  },
  { imports: 'import { format } from "./format.mjs";', uses: "event.messages.push(format(note));" },
] as const;

/** The code of the nth hook, by file name: two in three are TypeScript, and one in five has a helper file. */
export function handlerFiles(name: string, n: number, fault = ""): Files {
  const isTyped = n % 3 !== 0;
  const typed: Typed = (annotation) => (isTyped ? annotation : "");
  const { imports, uses } = nth(ENDINGS, n);
  const steps = Array.from({ length: 2 + (n % 4) }, (_, step) =>
    nth(STEPS, Math.floor(n / 5) + step)(n, typed),
  );
  const calls = steps.map((step) => `  note = ${/function (\w+)/.exec(step)?.[1]}(note);`);
  const handler = `export default async function handle(event${typed(": HookEvent")}) {
  if (!event.sessionKey.startsWith("agent:")) return;
  let note = event.context.content ?? "${name}";
${calls.join("\n")}
  ${uses}
}`;
  const parts = [`// ${name}`, imports, fault, typed(EVENT_TYPE), ...steps, handler].filter(Boolean);
  return {
    [isTyped ? "handler.ts" : "handler.js"]: `${parts.join("\n\n")}\n`,
    ...(imports.includes("format.mjs") && {
      "format.mjs": `const PREFIX = "[${name}]";\n\nexport function format(text) {\n  return \`\${PREFIX} \${text}\`;\n}\n`,
    }),
  };
}
