import { z } from "zod";
import { procedure, router } from "./trpc";

const agent = z.string().max(200).optional();
const hook = z.object({ id: z.string().min(1).max(1000), agent });

export const hooksRouter = router({
  report: procedure.input(z.object({ agent })).query(({ ctx, input }) => ctx.target.report(input.agent)),

  files: procedure.input(hook).query(({ ctx, input }) => ctx.target.files(input)),

  switch: procedure
    .input(hook.extend({ on: z.boolean(), accepted: z.string().max(64).optional() }))
    .mutation(({ ctx, input }) => ctx.target.switchHook(input, input.on, input.accepted)),
});
