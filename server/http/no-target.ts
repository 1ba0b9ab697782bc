import type { ServerResponse } from "node:http";
import type { TargetSummary } from "@/lib/status";
import { withTarget } from "@/lib/target-url";

const STYLE = `
  :root { color-scheme: light dark; font: 15px/1.6 system-ui, sans-serif; }
  main { max-width: 36rem; margin: 15vh auto 2rem; padding: 0 1.25rem; overflow-wrap: anywhere; }
  h1 { font-size: 1.25rem; }
  h2 { font-size: 1rem; margin-top: 2rem; }
  ul { list-style: none; padding: 0; }
  li { padding: 0.5rem 0; border-top: 1px solid #8884; }
  a { color: light-dark(#4338ca, #a5b4fc); }
  code { font: 0.9em ui-monospace, monospace; }`;

const escape = (text: string) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const withCode = (text: string) => escape(text).replace(/`([^`]+)`/g, "<code>$1</code>");

/** Stands apart from the console's own pages, since each of those shows a target. */
export function sendNoTarget(
  response: ServerResponse,
  { status, reason }: { status: number; reason: string },
  targets: Omit<TargetSummary, "attention">[],
): void {
  const links = targets.map(
    ({ key, label, detail }) =>
      `<li><a href="${escape(withTarget("/hooks", key))}">${escape(label)} · ${escape(detail)}</a></li>`,
  );
  response.writeHead(status, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" });
  response.end(`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Nothing to show · Hookscope</title>
<style>${STYLE}</style>
<main>
  <h1>This target cannot be shown</h1>
  <p>${withCode(reason)}</p>
  ${links.length > 0 ? `<h2>Open another</h2><ul>${links.join("")}</ul>` : "<p>Start Hookscope again in another folder.</p>"}
</main>
</html>`);
}
