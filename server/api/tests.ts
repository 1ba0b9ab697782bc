import * as z from "zod";
import { inputName, savedInput, testEvent, testRequest } from "@/lib/test-run";
import { agentId } from "./inputs";
import { procedure, router } from "./trpc";

export const testsRouter = router({
  sample: procedure
    .input(z.object({ event: testEvent, agent: agentId }))
    .query(({ ctx, input }) => ctx.tests.sample(input.event, input.agent)),

  replay: procedure
    .input(z.object({ id: z.number().int(), agent: agentId }))
    .query(({ ctx, input }) => ctx.tests.replay(input.id, input.agent)),

  run: procedure.input(testRequest).mutation(({ ctx, input, signal }) => ctx.tests.run(input, signal)),

  saved: procedure.query(({ ctx }) => ctx.tests.inputs.list()),

  save: procedure.input(savedInput).mutation(({ ctx, input }) => ctx.tests.inputs.save(input)),

  forget: procedure
    .input(z.object({ name: inputName }))
    .mutation(({ ctx, input }) => ctx.tests.inputs.forget(input.name)),
});
