import * as z from "zod";
import { MAX_MEMORY_SEARCH } from "@/lib/bundled";
import { bootFiles } from "@/server/openclaw/bundled/boot-file";
import { commandLogSummary } from "@/server/openclaw/bundled/command-log";
import { memoryPage, readMemory } from "@/server/openclaw/bundled/memories";
import { configuredModels } from "@/server/openclaw/bundled/models";
import { agentId } from "./inputs";
import { procedure, router } from "./trpc";

const memoryQuery = z.object({
  agent: agentId,
  search: z.string().max(MAX_MEMORY_SEARCH).optional(),
  cursor: z.number().int().nonnegative().nullish(),
});

export const bundledRouter = router({
  models: procedure.query(({ ctx }) => configuredModels(ctx.openClaw.survey().install)),

  memories: procedure
    .input(memoryQuery)
    .query(({ ctx, input, signal }) => memoryPage(ctx.openClaw.survey().install, input, signal)),

  memory: procedure
    .input(z.object({ agent: agentId, name: z.string().max(1000) }))
    .query(({ ctx, input }) => readMemory(ctx.openClaw.survey().install, input)),

  bootFiles: procedure.query(({ ctx }) => bootFiles(ctx.openClaw.survey().install)),

  commandLog: procedure.query(({ ctx }) => commandLogSummary(ctx.openClaw.survey().install)),
});
