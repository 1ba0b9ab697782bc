import * as z from "zod";
import { packRequest } from "@/lib/packs";
import { procedure, router } from "./trpc";

const job = z.string().max(64);

export const packsRouter = router({
  view: procedure.query(({ ctx }) => ctx.packs.view()),

  begin: procedure.input(packRequest).mutation(({ ctx, input }) => ctx.packs.begin(input)),

  confirm: procedure
    .input(z.object({ job, trusted: z.literal(true), overwrite: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.packs.confirm(input.job, input)),

  dismiss: procedure.input(z.object({ job })).mutation(({ ctx, input }) => ctx.packs.dismiss(input.job)),
});
