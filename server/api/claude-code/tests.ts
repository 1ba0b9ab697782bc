import * as z from "zod";
import { hookTestRequest } from "@/lib/claude-code/test-run";
import { inputName, replayQuery, sampleQuery, savedInput } from "@/lib/test-run";
import { openTestBench } from "@/server/claude-code/test-run/bench";
import { claudeCodeProcedure, router } from "../trpc";

const benchProcedure = claudeCodeProcedure.use(({ ctx: { claudeCode, timeline }, next }) =>
  next({ ctx: { bench: openTestBench({ ...claudeCode, timeline, survey: () => claudeCode.survey() }) } }),
);

export const testsRouter = router({
  sample: benchProcedure
    .input(sampleQuery)
    .query(({ ctx, input }) => ctx.bench.sample(input.id, input.event)),

  replay: benchProcedure.input(replayQuery).query(({ ctx, input }) => ctx.bench.replay(input.id)),

  run: benchProcedure
    .input(hookTestRequest)
    .mutation(({ ctx, input, signal }) => ctx.bench.run(input, signal)),

  saved: benchProcedure.query(({ ctx }) => ctx.bench.inputs.list()),

  save: benchProcedure.input(savedInput).mutation(({ ctx, input }) => ctx.bench.inputs.save(input)),

  forget: benchProcedure
    .input(z.object({ name: inputName }))
    .mutation(({ ctx, input }) => ctx.bench.inputs.forget(input.name)),
});
