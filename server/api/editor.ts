import { fileDrafts } from "@/lib/editor";
import { checkDraft } from "@/server/openclaw/editing/check";
import { openHook } from "@/server/openclaw/editing/open";
import { EVENT_FACTS } from "@/server/openclaw/event-facts";
import { findHook } from "@/server/openclaw/survey";
import { hookAddress } from "./inputs";
import { openClawProcedure, router } from "./trpc";

export const editorRouter = router({
  open: openClawProcedure.input(hookAddress).query(({ ctx, input }) => {
    const survey = ctx.openClaw.survey(input.agent);
    return openHook(findHook(survey, input.id).folder, survey.install);
  }),

  check: openClawProcedure.input(hookAddress.extend({ files: fileDrafts })).query(({ ctx, input }) => {
    const survey = ctx.openClaw.survey(input.agent);
    return checkDraft(survey, findHook(survey, input.id), input.files, ctx.openClaw.gatewayView());
  }),

  /** What the editor completes. */
  vocabulary: openClawProcedure.query(() =>
    EVENT_FACTS.map(({ name, when, fields }) => ({ name, when, fields })),
  ),
});
