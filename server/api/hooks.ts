import * as z from "zod";
import { agentId, hookAddress } from "./inputs";
import { procedure, router } from "./trpc";

export const hooksRouter = router({
  report: procedure
    .input(z.object({ agent: agentId }))
    .query(({ ctx, input }) => ctx.target.report(input.agent)),

  files: procedure.input(hookAddress).query(({ ctx, input }) => ctx.target.files(input)),

  helper: procedure
    .input(hookAddress.extend({ file: z.string().max(4096) }))
    .query(({ ctx, input }) => ctx.target.helper(input, input.file)),
});
