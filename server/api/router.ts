import { hooksRouter } from "./hooks";
import { live } from "./live";
import { timelineRouter } from "./timeline";
import { procedure, router } from "./trpc";

export const appRouter = router({
  status: procedure.query(({ ctx }) => ctx.target.status()),
  hooks: hooksRouter,
  timeline: timelineRouter,
  live,
});

export type AppRouter = typeof appRouter;
