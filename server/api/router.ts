import { bootstrapRouter } from "./bootstrap";
import { bundledRouter } from "./bundled";
import { changesRouter } from "./changes";
import { eventsRouter } from "./events";
import { gatewayRouter } from "./gateway";
import { historyRouter } from "./history";
import { hooksRouter } from "./hooks";
import { live } from "./live";
import { settingsRouter } from "./settings";
import { testsRouter } from "./tests";
import { timelineRouter } from "./timeline";
import { procedure, router } from "./trpc";

export const appRouter = router({
  status: procedure.query(({ ctx }) => ctx.target.status()),
  hooks: hooksRouter,
  settings: settingsRouter,
  bootstrap: bootstrapRouter,
  bundled: bundledRouter,
  changes: changesRouter,
  timeline: timelineRouter,
  history: historyRouter,
  events: eventsRouter,
  gateway: gatewayRouter,
  tests: testsRouter,
  live,
});

export type AppRouter = typeof appRouter;
