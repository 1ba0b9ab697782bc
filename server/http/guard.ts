import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { parse, serialize } from "cookie";
import { isAllowed } from "./allowed-hosts";
import { sendSignInHelp } from "./plain-page";

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;
const SESSION_SECONDS = 30 * 24 * 60 * 60;

export type Admission =
  | { kind: "admitted" }
  | { kind: "sign-in"; cookie: string; location: string }
  | { kind: "denied"; status: 400 | 401 | 403; reason: string };

const digest = (text: string) => createHash("sha256").update(text).digest();
const matches = (given: string | null | undefined, secret: string) =>
  typeof given === "string" && timingSafeEqual(digest(given), digest(secret));

/** Decides on every request, before anything else sees it. */
export function createGuard(token: string, allowedHosts: string[]) {
  const session = digest(`session:${token}`).toString("base64url");

  return ({ headers, url: target = "/", socket }: IncomingMessage): Admission => {
    const { host = "", origin } = headers;
    const isProxied = isAllowed(allowedHosts, host);
    if (!isProxied && !LOOPBACK_HOST.test(host)) {
      const reason =
        "Hookscope answers only to 127.0.0.1, localhost and the names given with --allowed-host.";
      return { kind: "denied", status: 403, reason };
    }
    // A proxy that does not say which scheme it serves may be serving either.
    const secure = isProxied && headers["x-forwarded-proto"] === "https";
    const ownOrigins = [!secure && `http://${host}`, isProxied && `https://${host}`];
    // A page on another port of localhost is "same-site", so its requests do carry the cookie.
    const foreignFetch =
      ["cross-site", "same-site"].includes(headers["sec-fetch-site"] ?? "") &&
      headers["sec-fetch-mode"] !== "navigate";
    if (foreignFetch || (origin !== undefined && !ownOrigins.includes(origin))) {
      return { kind: "denied", status: 403, reason: "Hookscope takes no requests from other sites." };
    }

    const url = target.startsWith("/") ? URL.parse(`http://${host}${target}`) : null;
    if (!url) return { kind: "denied", status: 400, reason: "That is not an address of this console." };

    // Browsers share cookies among ports, and two consoles must not sign each other out.
    const name = `hookscope-${String(socket.localPort)}`;
    if (matches(url.searchParams.get("token"), token)) {
      url.searchParams.delete("token");
      const options = {
        httpOnly: true,
        secure,
        sameSite: "strict",
        path: "/",
        maxAge: SESSION_SECONDS,
      } as const;
      // With no scheme, the browser keeps the one that it came by.
      const location = isProxied ? `//${host}${url.pathname}${url.search}` : url.href;
      return { kind: "sign-in", cookie: serialize(name, session, options), location };
    }
    if (matches(parse(headers.cookie ?? "")[name], session)) return { kind: "admitted" };
    return {
      kind: "denied",
      status: 401,
      reason: "You are not signed in. Open the link that Hookscope printed when it started.",
    };
  };
}

export function turnAway(response: ServerResponse, admission: Exclude<Admission, { kind: "admitted" }>) {
  response.setHeader("Cache-Control", "no-store");
  if (admission.kind === "sign-in") {
    response.writeHead(303, { "Set-Cookie": admission.cookie, Location: admission.location }).end();
  } else if (admission.status === 401 && response.req.headers.accept?.includes("text/html")) {
    sendSignInHelp(response);
  } else {
    response.writeHead(admission.status, { "Content-Type": "text/plain; charset=utf-8" });
    response.end(`${admission.reason}\n`);
  }
}
