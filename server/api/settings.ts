import * as z from "zod";
import { allHooksSettings, previewFolder } from "@/server/openclaw/settings/all-hooks";
import { hookSettings } from "@/server/openclaw/settings/hook";
import { parsePasted } from "@/server/openclaw/settings/pasted";
import { findHook } from "@/server/openclaw/survey";
import { hookAddress } from "./inputs";
import { openClawProcedure, router } from "./trpc";

export const settingsRouter = router({
  hook: openClawProcedure.input(hookAddress).query(({ ctx, input }) => {
    const survey = ctx.openClaw.survey(input.agent);
    return hookSettings(findHook(survey, input.id), survey.install);
  }),

  parseDotenv: openClawProcedure
    .input(z.object({ text: z.string().max(65_536, "That is over 64 KB. Paste less at a time.") }))
    .query(({ input }) => parsePasted(input.text)),

  allHooks: openClawProcedure.query(({ ctx }) => allHooksSettings(ctx.openClaw.survey().install)),

  folder: openClawProcedure
    .input(z.object({ dir: z.string().trim().min(1).max(1000) }))
    .query(({ ctx, input }) => previewFolder(input.dir, ctx.openClaw.survey())),
});
