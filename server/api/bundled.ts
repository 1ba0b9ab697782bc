import * as z from "zod";
import { MAX_MEMORY_SEARCH } from "@/lib/bundled";
import { bootFiles } from "@/server/openclaw/bundled/boot-file";
import { commandLogSummary } from "@/server/openclaw/bundled/command-log";
import { memoryPage, readMemory } from "@/server/openclaw/bundled/memories";
import { configuredModels } from "@/server/openclaw/bundled/models";
import { agentId } from "./inputs";
import { openClawProcedure, router } from "./trpc";

const memoryQuery = z.object({
  agent: agentId,
  search: z.string().max(MAX_MEMORY_SEARCH).optional(),
  cursor: z.number().int().nonnegative().nullish(),
});

export const bundledRouter = router({
  models: openClawProcedure.query(({ ctx }) => configuredModels(ctx.openClaw.survey().install)),

  memories: openClawProcedure
    .input(memoryQuery)
    .query(({ ctx, input, signal }) => memoryPage(ctx.openClaw.survey().install, input, signal)),

  memory: openClawProcedure
    .input(z.object({ agent: agentId, name: z.string().max(1000) }))
    .query(({ ctx, input }) => readMemory(ctx.openClaw.survey().install, input)),

  bootFiles: openClawProcedure.query(({ ctx }) => bootFiles(ctx.openClaw.survey().install)),

  commandLog: openClawProcedure.query(({ ctx }) => commandLogSummary(ctx.openClaw.survey().install)),
});
