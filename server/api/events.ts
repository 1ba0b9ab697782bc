import * as z from "zod";
import { Failure } from "@/server/errors";
import { procedure, router } from "./trpc";

export const eventsRouter = router({
  map: procedure.query(async ({ ctx }) => ctx.target.eventMap(await ctx.timeline.eventCounts())),

  explain: procedure.input(z.object({ id: z.number().int() })).query(async ({ ctx, input }) => {
    const row = await ctx.timeline.event(input.id);
    if (!row) throw new Failure("not-found", "This event is not in the history.");
    return ctx.target.explain(row);
  }),
});
