import * as z from "zod";
import { packRequest } from "@/lib/packs";
import { openClawProcedure, router } from "./trpc";

const job = z.string().max(64);

export const packsRouter = router({
  view: openClawProcedure.query(({ ctx }) => ctx.openClaw.packs.view()),

  begin: openClawProcedure.input(packRequest).mutation(({ ctx, input }) => ctx.openClaw.packs.begin(input)),

  confirm: openClawProcedure
    .input(z.object({ job, trusted: z.literal(true), overwrite: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.openClaw.packs.confirm(input.job, input)),

  dismiss: openClawProcedure
    .input(z.object({ job }))
    .mutation(({ ctx, input }) => ctx.openClaw.packs.dismiss(input.job)),
});
