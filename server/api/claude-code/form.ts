import * as z from "zod";
import { saveHook } from "@/lib/claude-code/intents";
import { checkHook, findSaved, openHook } from "@/server/claude-code/form";
import { claudeCodeProcedure, router } from "../trpc";

export const formRouter = router({
  files: claudeCodeProcedure.query(({ ctx }) => ctx.claudeCode.install().paths.settings),

  open: claudeCodeProcedure
    .input(z.object({ id: z.string().max(1000) }))
    .query(({ ctx, input }) => openHook(ctx.claudeCode.survey(), input.id)),

  check: claudeCodeProcedure
    .input(saveHook)
    .query(({ ctx: { claudeCode }, input }) => checkHook(claudeCode.survey(), claudeCode.dataDir, input)),

  find: claudeCodeProcedure
    .input(saveHook)
    .query(({ ctx, input }) => findSaved(ctx.claudeCode.survey(), input)?.entry.id ?? null),
});
