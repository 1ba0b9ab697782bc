"use client";

import { Bell, BookOpenText, ListRestart, PencilLine, ShieldCheck, type LucideIcon } from "lucide-react";
import { useQueryStates } from "nuqs";
import { RecipeForm } from "@/components/claude-code/recipes/recipe-form";
import { useLeave } from "@/components/review/unsaved-guard";
import { Breadcrumb } from "@/components/ui/breadcrumb";
import { isEventName } from "@/lib/claude-code/events";
import { RECIPES } from "@/lib/claude-code/recipes";
import { HookEditor } from "./hook-editor";
import { newHookParams, STARTING_POINTS, type StartingPoint } from "./search-params";

const CARDS = {
  ...RECIPES,
  scratch: { label: "From scratch", summary: "Any event, with a command, request, tool or prompt" },
};

const ICONS: Record<StartingPoint, LucideIcon> = {
  notify: Bell,
  "protect-files": ShieldCheck,
  "restore-rules": ListRestart,
  handover: BookOpenText,
  scratch: PencilLine,
};

export function NewHookView() {
  const [params, setParams] = useQueryStates(newHookParams);
  const leave = useLeave();
  const from = params.from ?? (params.event === null ? "notify" : "scratch");
  const event = params.event !== null && isEventName(params.event) ? params.event : "PreToolUse";

  return (
    <>
      <Breadcrumb>New</Breadcrumb>
      <h1 className="text-xl font-bold tracking-tight">New hook</h1>
      <fieldset className="min-w-0">
        <legend className="mb-1 text-xs font-medium">Start from</legend>
        <div className="grid grid-cols-[repeat(auto-fit,minmax(min(10.5rem,100%),1fr))] gap-2">
          {STARTING_POINTS.map((id) => (
            <Card
              key={id}
              id={id}
              checked={id === from}
              choose={() => leave(() => void setParams({ from: id }))}
            />
          ))}
        </div>
      </fieldset>
      {from === "scratch" ? (
        <HookEditor
          stored={{ scope: "local", event, matcher: "", handler: { type: "command" }, locked: null }}
        />
      ) : (
        <RecipeForm key={from} id={from} />
      )}
    </>
  );
}

function Card({ id, checked, choose }: { id: StartingPoint; checked: boolean; choose: () => void }) {
  const Icon = ICONS[id];
  return (
    <label className="card block cursor-pointer space-y-0.5 px-3 py-2.5 hover:bg-inset has-checked:border-accent has-checked:bg-accent/8">
      <span className="flex items-center gap-1.5 text-[13px] font-semibold">
        <Icon size={15} className={checked ? "text-accent" : "text-muted"} />
        {CARDS[id].label}
        <input
          type="radio"
          name="from"
          aria-label={CARDS[id].label}
          aria-describedby={`from-${id}`}
          checked={checked}
          onChange={choose}
          className="ml-auto shrink-0 accent-accent"
        />
      </span>
      <span id={`from-${id}`} className="block text-xs text-muted">
        {CARDS[id].summary}
      </span>
    </label>
  );
}
