import { bootstrapRouter } from "./bootstrap";
import { bundledRouter } from "./bundled";
import { changesRouter } from "./changes";
import { claudeCodeRouter } from "./claude-code/router";
import { editorRouter } from "./editor";
import { eventsRouter } from "./events";
import { gatewayRouter } from "./gateway";
import { historyRouter } from "./history";
import { hooksRouter } from "./hooks";
import { live } from "./live";
import { newHookRouter } from "./new-hook";
import { packsRouter } from "./packs";
import { remotesRouter } from "./remotes";
import { pluginsRouter } from "./plugins";
import { settingsRouter } from "./settings";
import { skillsRouter } from "./skills";
import { testsRouter } from "./tests";
import { timelineRouter } from "./timeline";
import { procedure, router } from "./trpc";

export const appRouter = router({
  status: procedure.query(({ ctx }) => ({
    ...ctx.target.status(),
    troubles: ctx.timeline.troubles?.() ?? [],
  })),
  targets: router({ list: procedure.query(({ ctx }) => ctx.targets()) }),
  remotes: remotesRouter,
  hooks: hooksRouter,
  newHook: newHookRouter,
  editor: editorRouter,
  settings: settingsRouter,
  bootstrap: bootstrapRouter,
  bundled: bundledRouter,
  changes: changesRouter,
  timeline: timelineRouter,
  history: historyRouter,
  telemetry: procedure.query(({ ctx }) => ctx.telemetry()),
  events: eventsRouter,
  gateway: gatewayRouter,
  packs: packsRouter,
  plugins: pluginsRouter,
  skills: skillsRouter,
  tests: testsRouter,
  claudeCode: claudeCodeRouter,
  live,
});

export type AppRouter = typeof appRouter;
