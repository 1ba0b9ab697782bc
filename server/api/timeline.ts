import * as z from "zod";
import { runStatsQuery } from "@/lib/runs";
import { histogramQuery, timelineQuery } from "@/lib/timeline";
import { procedure, router } from "./trpc";

export const timelineRouter = router({
  page: procedure.input(timelineQuery).query(({ ctx, input }) => ctx.timeline.page(input)),

  event: procedure
    .input(z.object({ id: z.number().int() }))
    .query(({ ctx, input }) => ctx.timeline.event(input.id)),

  histogram: procedure
    .input(histogramQuery)
    .query(({ ctx, input, signal }) => ctx.timeline.histogram(input, signal)),

  facets: procedure.query(({ ctx }) => ctx.timeline.facets()),

  runStats: procedure.input(runStatsQuery).query(({ ctx, input }) => ctx.timeline.runStats(input)),
});
