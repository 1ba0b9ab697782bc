import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { useTRPC, useTRPCClient } from "@/components/api/client";
import { FormLayout, NothingToReview } from "@/components/claude-code/form/form-layout";
import { ScopeField } from "@/components/claude-code/form/scope-field";
import { hookUrl } from "@/components/hooks/search-params";
import { ReviewBody, SaveButton } from "@/components/review/review-parts";
import { useUnsavedGuard } from "@/components/review/unsaved-guard";
import { usePreviewedSave } from "@/components/review/use-previewed-save";
import { Banner } from "@/components/ui/banner";
import { buttonClass } from "@/components/ui/button";
import { Link, useRouter } from "@/components/ui/link";
import { Loading, Pending } from "@/components/ui/states";
import { Text } from "@/components/ui/text";
import { SCOPE_FACTS } from "@/lib/claude-code/handlers";
import { recipe as schema, RECIPE_DEFAULTS, RECIPES } from "@/lib/claude-code/recipes";
import type { AddedRecipe, Recipe, RecipeId, RecipeIntent } from "@/lib/claude-code/recipes";
import { OptionFields } from "./option-fields";

const withoutBlankLines = (recipe: Recipe): Recipe =>
  "patterns" in recipe ? { ...recipe, patterns: recipe.patterns.filter((line) => line.trim()) } : recipe;

export function RecipeForm({ id }: { id: RecipeId }) {
  const { data, error, refetch } = useQuery(useTRPC().claudeCode.recipes.added.queryOptions({ id }));
  if (data) return <Options id={id} added={data} />;
  return <Pending what="the settings" error={error} retry={refetch} className="card" />;
}

function Options({ id, added }: { id: RecipeId; added: AddedRecipe[] }) {
  const [scope, setScope] = useState(added.at(-1)?.scope ?? RECIPES[id].scope);
  const [typed, setTyped] = useState<Recipe>();
  const [landing, setLanding] = useState(false);
  const client = useTRPCClient();
  const router = useRouter();
  useUnsavedGuard(typed !== undefined && !landing);

  const present = added.find((it) => it.scope === scope);
  const shown = typed ?? present?.recipe ?? RECIPE_DEFAULTS[id];
  const { data: recipe, error } = schema.safeParse(withoutBlankLines(shown));
  const faultOf = (option: string) => typed && error?.issues.find(({ path }) => path[0] === option)?.message;

  async function land() {
    setLanding(true);
    const now = await client.claudeCode.recipes.added.query({ id }).catch(() => []);
    const hook = now.find((it) => it.scope === scope)?.hook;
    router.replace(hook ? hookUrl(hook, { tab: "test" }) : "/hooks");
  }

  const fields = (
    <>
      <div>
        <OptionFields recipe={shown} onChange={setTyped} faultOf={faultOf} />
      </div>
      <div>
        <ScopeField value={scope} onChange={setScope} />
      </div>
      <div role="note" className="text-xs">
        <h2 className="mb-1 font-medium">What it does not cover</h2>
        <ul className="list-disc space-y-1 pl-4 text-muted">
          {RECIPES[id].limits.map((limit) => (
            <li key={limit}>
              <Text>{limit}</Text>
            </li>
          ))}
        </ul>
      </div>
    </>
  );

  if (landing) return <Loading what="the new hook" className="card" />;
  return (
    <FormLayout fields={fields}>
      {present && (
        <Banner
          tone="expected"
          icon={CircleCheck}
          title={`In your ${SCOPE_FACTS[scope].label.toLowerCase()} settings`}
          action={
            <Link href={hookUrl(present.hook, { tab: "test" })} className={`${buttonClass()} self-center`}>
              Try it
            </Link>
          }
        >
          Adding it again only updates its options.
        </Banner>
      )}
      {recipe ? (
        <Review intent={{ kind: "recipe", scope, recipe }} onSaved={() => void land()} />
      ) : (
        <NothingToReview verb="Add recipe">{error.issues[0]?.message ?? ""}</NothingToReview>
      )}
    </FormLayout>
  );
}

function Review(options: { intent: RecipeIntent; onSaved: () => void }) {
  const review = usePreviewedSave(options);
  return (
    <section aria-label="Review change" className="card flex flex-col gap-2.5 p-4">
      <h2 className="font-semibold">Review change</h2>
      <ReviewBody review={review} />
      <div className="flex items-center justify-between gap-3">
        <p className="text-xs text-muted">Next you can try it. It keeps working without Hookscope.</p>
        <SaveButton review={review} />
      </div>
    </section>
  );
}
