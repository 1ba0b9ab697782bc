import * as z from "zod";
import { RECIPE_IDS } from "@/lib/claude-code/recipes";
import { whereAdded } from "@/server/claude-code/recipes/added";
import { claudeCodeProcedure, router } from "../trpc";

export const recipesRouter = router({
  added: claudeCodeProcedure
    .input(z.object({ id: z.enum(RECIPE_IDS) }))
    .query(({ ctx, input }) => whereAdded(ctx.claudeCode.install(), input.id)),
});
