import { toolCall } from "@/lib/claude-code/tester";
import { testCall } from "@/server/claude-code/tester";
import { claudeCodeProcedure, router } from "../trpc";

export const testerRouter = router({
  judge: claudeCodeProcedure
    .input(toolCall)
    .query(({ ctx, input }) => testCall(ctx.claudeCode.survey(), input)),
});
