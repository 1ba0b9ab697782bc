import * as z from "zod";
import { MAX_PATTERN_LENGTH, MAX_PATTERNS } from "@/lib/bootstrap";
import { completePattern } from "@/server/openclaw/bootstrap/complete";
import { previewBootstrap } from "@/server/openclaw/bootstrap/preview";
import { agentId } from "./inputs";
import { openClawProcedure, router } from "./trpc";

const pattern = z.string().max(MAX_PATTERN_LENGTH);

export const bootstrapRouter = router({
  preview: openClawProcedure
    .input(z.object({ agent: agentId, patterns: z.array(pattern).max(MAX_PATTERNS) }))
    .query(({ ctx, input, signal }) =>
      previewBootstrap(ctx.openClaw.survey(input.agent), input.patterns, signal),
    ),

  complete: openClawProcedure
    .input(z.object({ agent: agentId, typed: pattern }))
    .query(({ ctx, input, signal }) =>
      completePattern(ctx.openClaw.survey(input.agent), input.typed, signal),
    ),
});
