import { familyOf } from "@/lib/event-filter";
import { newHookPlace, type NameCheck } from "@/lib/new-hook";
import { placeHook } from "@/server/openclaw/authoring/placement";
import { EVENT_FACTS } from "@/server/openclaw/event-facts";
import { FAMILIES } from "@/server/openclaw/events";
import { openClawProcedure, router } from "./trpc";

export const newHookRouter = router({
  families: openClawProcedure.query(() =>
    FAMILIES.map((family) => ({
      family,
      events: EVENT_FACTS.filter(({ name }) => familyOf(name) === family).map(({ name, when }) => ({
        name,
        when,
      })),
    })),
  ),

  name: openClawProcedure.input(newHookPlace).query(({ ctx, input }): NameCheck => {
    const { id, fault, clash } = placeHook(ctx.openClaw.survey(input.agent), input);
    return { id, fault, clash };
  }),
});
