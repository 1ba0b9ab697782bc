import { Webhook } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useStatus } from "@/components/api/client";
import { ListSelect } from "@/components/ui/list-select";
import { listParams } from "@/components/hooks/search-params";
import { Link } from "@/components/ui/link";
import { EmptyState } from "@/components/ui/states";
import { RECIPE_IDS, RECIPES } from "@/lib/claude-code/recipes";
import type { HookReport } from "@/lib/hook";

export function Filters({ report: { hooks } }: { report: HookReport }) {
  const [{ event, source }, setParams] = useQueryStates(listParams);
  return (
    <div className="flex max-w-full flex-wrap gap-2 empty:hidden xl:ml-auto">
      <Filter
        name="Event"
        values={hooks.flatMap(({ events }) => events.map(({ name }) => name))}
        chosen={event}
        onChange={(event) => void setParams({ event })}
      />
      <Filter
        name="Scope"
        values={hooks.map(({ source }) => source)}
        chosen={source}
        onChange={(source) => void setParams({ source })}
      />
    </div>
  );
}

interface FilterProps {
  name: string;
  values: string[];
  chosen: string | null;
  onChange: (chosen: string | null) => void;
}

function Filter({ name, values, chosen, onChange }: FilterProps) {
  // A link may name a value that no hook has any more.
  const offered = [...new Set([...values, chosen ?? ""])].filter(Boolean).sort();
  if (offered.length < 2 && chosen === null) return null;
  return (
    <ListSelect label={name} value={chosen} onChange={onChange}>
      <option value="">{`All ${name.toLowerCase()}s`}</option>
      {offered.map((value) => (
        <option key={value} value={value}>
          {value}
        </option>
      ))}
    </ListSelect>
  );
}

export const recipeUrl = (id: (typeof RECIPE_IDS)[number]) => `/new?from=${id}`;

export function NoHooks() {
  const isWritable = !useStatus()?.readOnly;
  return (
    <div className="*:first:pb-6">
      <EmptyState icon={Webhook} title="No hooks yet">
        A hook runs at a set point of each session, whatever the model decides.
        {isWritable && " Start from a recipe, or write your own with New hook."}
      </EmptyState>
      {isWritable && (
        <ul aria-label="Recipes" className="mx-auto grid max-w-2xl gap-3 sm:grid-cols-2">
          {RECIPE_IDS.map((id) => (
            <li key={id} className="flex">
              <Link href={recipeUrl(id)} prefetch={false} className="card flex-1 p-4 hover:border-edge/60">
                <span className="block font-semibold">{RECIPES[id].label}</span>{" "}
                <span className="text-muted">{RECIPES[id].summary}</span>
              </Link>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
