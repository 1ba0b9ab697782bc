import { router } from "../trpc";
import { formRouter } from "./form";
import { parked } from "./parked";
import { recipesRouter } from "./recipes";
import { testerRouter } from "./tester";
import { testsRouter } from "./tests";

export const claudeCodeRouter = router({
  form: formRouter,
  parked,
  recipes: recipesRouter,
  tester: testerRouter,
  tests: testsRouter,
});
