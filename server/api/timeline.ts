import * as z from "zod";
import { timelineQuery } from "@/lib/timeline";
import { procedure, router } from "./trpc";

export const timelineRouter = router({
  page: procedure.input(timelineQuery).query(({ ctx, input }) => ctx.timeline.page(input)),

  event: procedure
    .input(z.object({ id: z.number().int() }))
    .query(({ ctx, input }) => ctx.timeline.event(input.id)),
});
