import { once } from "node:events";
import { createServer, Server, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { createHTTPHandler } from "@trpc/server/adapters/standalone";
import next from "next";
import { EXPORT_PATH } from "@/lib/timeline";
import { appRouter } from "@/server/api/router";
import { apiError, MAX_BATCH_CALLS, MAX_REQUEST_BYTES } from "@/server/api/trpc";
import { errnoOf, Failure, messageOf } from "@/server/errors";
import { PACKAGE_DIR } from "@/server/package";
import type { Registry } from "@/server/registry";
import { sendExport } from "./export";
import { createGuard, turnAway } from "./guard";
import { setSecurityHeaders } from "./headers";
import { sendNoTarget } from "./no-target";

const API_PATH = "/api/trpc/";
/** Carries `?target=` to the layout, which Next does not show the address. */
const TARGET_HEADER = "x-hookscope-target";

const targetOf = ({ url = "" }: IncomingMessage) =>
  URL.parse(`http://localhost${url}`)?.searchParams.get("target") ?? null;

interface ServerOptions {
  registry: Registry;
  port: number;
  token: string;
  allowedHosts: string[];
  dev: boolean;
}

export async function startServer({ registry, port, token, allowedHosts, dev }: ServerOptions) {
  globalThis.hookscopeApi = {
    router: appRouter,
    context: (headers) => registry.open(decodeURIComponent(headers.get(TARGET_HEADER) ?? "")),
  };
  const guard = createGuard(token, allowedHosts);
  const api = createHTTPHandler({
    router: appRouter,
    createContext: ({ req }) =>
      registry.open(targetOf(req)).catch((error: unknown) => {
        throw error instanceof Failure ? apiError(error) : error;
      }),
    basePath: API_PATH,
    // A preview is a query, but what is typed into it must stay out of the address.
    allowMethodOverride: true,
    maxBodySize: MAX_REQUEST_BYTES,
    maxBatchSize: MAX_BATCH_CALLS,
    responseMeta: ({ type }) => (type === "subscription" ? {} : { headers: { "Cache-Control": "no-store" } }),
  });

  // Next listens for upgrades on the server that it is given. This one gets only what the guard admits.
  const admittedUpgrades = new Server();
  const app = next({ dev, dir: PACKAGE_DIR, hostname: "127.0.0.1", port, httpServer: admittedUpgrades });
  await app.prepare();
  const pages = app.getRequestHandler();

  async function sendPageOrExport(request: IncomingMessage, response: ServerResponse) {
    const key = targetOf(request);
    let context;
    try {
      context = await registry.open(key);
    } catch (error) {
      const status = error instanceof Failure && error.code === "not-found" ? 404 : 500;
      sendNoTarget(response, { status, reason: messageOf(error) }, await registry.available());
      return;
    }
    if (request.url?.split("?")[0] === EXPORT_PATH) return sendExport(context.timeline, request, response);
    request.headers[TARGET_HEADER] = encodeURIComponent(key ?? "");
    return pages(request, response);
  }

  const server = createServer((request, response) => {
    setSecurityHeaders(request, response, dev);
    const admission = guard(request);
    if (admission.kind !== "admitted") turnAway(response, admission);
    else if (request.url?.startsWith(API_PATH)) api(request, response);
    else if (request.url?.startsWith("/_next/")) void pages(request, response);
    else
      sendPageOrExport(request, response).catch((error: unknown) => {
        console.error(error);
        response.destroy();
      });
  });
  server.on("upgrade", (request, socket, head) => {
    if (dev && guard(request).kind === "admitted") admittedUpgrades.emit("upgrade", request, socket, head);
    else socket.destroy();
  });

  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    await app.close();
    const cause =
      errnoOf(error) === "EADDRINUSE" ? "is in use" : `cannot be opened (${String(errnoOf(error))})`;
    throw new Failure("io", `Port ${port} ${cause}. Choose another with --port.`, { cause: error });
  }

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      // Open streams would keep the server alive, and a browser reconnects only when its stream is cut.
      server.closeAllConnections();
      await app.close();
    },
  };
}
