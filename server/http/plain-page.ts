import type { ServerResponse } from "node:http";

const STYLE = `
  :root { color-scheme: light dark; font: 14px/1.6 system-ui, sans-serif; }
  body { background: light-dark(#fafafa, #0c0c0e); color: light-dark(#18181b, #ededf0); }
  main { max-width: 34rem; margin: 15vh auto 2rem; padding: 0 1.25rem; overflow-wrap: anywhere; }
  header { font-weight: 700; color: light-dark(#4f46e5, #8f99fb); }
  h1 { font-size: 1.25rem; margin-top: 0.25rem; }
  h2 { font-size: 1rem; margin-top: 2rem; }
  ul { list-style: none; padding: 0; }
  li { padding: 0.5rem 0; border-top: 1px solid #8884; }
  a { color: light-dark(#4f46e5, #8f99fb); }
  code { font: 0.9em ui-monospace, monospace; }`;

export const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Backticks mark code, and everything else stays text. */
export const paragraph = (text: string) =>
  `<p>${escapeHtml(text).replace(/`([^`]+)`/g, "<code>$1</code>")}</p>`;

/** A page that needs no script, no sign-in and no target. `body` is HTML. */
export function sendPlainPage(response: ServerResponse, status: number, title: string, body: string): void {
  response.writeHead(status, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" });
  response.end(`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)} · Hookscope</title>
<style>${STYLE}</style>
<main>
  <header>Hookscope</header>
  <h1>${escapeHtml(title)}</h1>
  ${body}
</main>
</html>`);
}

const SIGN_IN = [
  "Open the link that Hookscope printed in its terminal when it started. It ends in `?token=…`, and signs this browser in.",
  "If you have lost it, stop Hookscope and start it again: it prints the link at each start.",
];

export function sendSignInHelp(response: ServerResponse): void {
  sendPlainPage(response, 401, "You are not signed in", SIGN_IN.map(paragraph).join(""));
}
