import * as z from "zod";
import { intent } from "@/lib/intent";
import { procedure, router } from "./trpc";

export const changesRouter = router({
  preview: procedure.input(intent).query(({ ctx, input }) => ctx.target.preview(input)),

  save: procedure
    .input(z.object({ intent, accepted: z.string().max(64).optional() }))
    .mutation(({ ctx, input }) => ctx.target.save(input.intent, input.accepted)),

  page: procedure
    .input(
      z.object({ cursor: z.number().int().nullish(), limit: z.number().int().min(1).max(100).default(30) }),
    )
    .query(({ ctx, input }) => ctx.target.changes(input)),
});
