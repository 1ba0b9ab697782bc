import { once } from "node:events";
import { createServer, Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createHTTPHandler } from "@trpc/server/adapters/standalone";
import next from "next";
import { EXPORT_PATH } from "@/lib/timeline";
import { appRouter } from "@/server/api/router";
import type { ApiContext } from "@/server/api/trpc";
import { errnoOf, Failure } from "@/server/errors";
import { PACKAGE_DIR } from "@/server/package";
import { sendExport } from "./export";
import { createGuard, turnAway } from "./guard";
import { setSecurityHeaders } from "./headers";

const API_PATH = "/api/trpc/";
const MAX_REQUEST_BYTES = 2 * 1024 * 1024;

interface ServerOptions {
  context: ApiContext;
  port: number;
  token: string;
  dev: boolean;
}

export async function startServer({ context, port, token, dev }: ServerOptions) {
  globalThis.hookscopeApi = { router: appRouter, context };
  const guard = createGuard(token);
  const api = createHTTPHandler({
    router: appRouter,
    createContext: () => context,
    basePath: API_PATH,
    // A preview is a query, but what is typed into it must stay out of the address.
    allowMethodOverride: true,
    maxBodySize: MAX_REQUEST_BYTES,
    responseMeta: ({ type }) => (type === "subscription" ? {} : { headers: { "Cache-Control": "no-store" } }),
  });

  // Next listens for upgrades on the server that it is given. This one gets only what the guard admits.
  const admittedUpgrades = new Server();
  const app = next({ dev, dir: PACKAGE_DIR, hostname: "127.0.0.1", port, httpServer: admittedUpgrades });
  await app.prepare();
  const pages = app.getRequestHandler();

  const server = createServer((request, response) => {
    setSecurityHeaders(request, response, dev);
    const admission = guard(request);
    if (admission.kind !== "admitted") turnAway(response, admission);
    else if (request.url?.startsWith(API_PATH)) api(request, response);
    else if (request.url?.split("?")[0] === EXPORT_PATH) void sendExport(context.timeline, request, response);
    else void pages(request, response);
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
