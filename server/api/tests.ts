import * as z from "zod";
import { inputName, replayQuery, sampleQuery, savedInput, testRequest } from "@/lib/test-run";
import { openClawProcedure, router } from "./trpc";

export const testsRouter = router({
  sample: openClawProcedure
    .input(sampleQuery)
    .query(({ ctx, input }) => ctx.openClaw.tests.sample(input.event, input.agent)),

  replay: openClawProcedure
    .input(replayQuery)
    .query(({ ctx, input }) => ctx.openClaw.tests.replay(input.id, input.agent)),

  run: openClawProcedure
    .input(testRequest)
    .mutation(({ ctx, input, signal }) => ctx.openClaw.tests.run(input, signal)),

  saved: openClawProcedure.query(({ ctx }) => ctx.openClaw.tests.inputs.list()),

  save: openClawProcedure
    .input(savedInput)
    .mutation(({ ctx, input }) => ctx.openClaw.tests.inputs.save(input)),

  forget: openClawProcedure
    .input(z.object({ name: inputName }))
    .mutation(({ ctx, input }) => ctx.openClaw.tests.inputs.forget(input.name)),
});
