"use client";

import { Bell, BookOpenText, ListRestart, PencilLine, ShieldCheck, type LucideIcon } from "lucide-react";
import { useQueryStates } from "nuqs";
import { RecipeForm } from "@/components/claude-code/recipes/recipe-form";
import { useLeave } from "@/components/review/unsaved-guard";
import { Breadcrumb } from "@/components/ui/breadcrumb";
import { StartingPoints } from "@/components/ui/starting-points";
import { isEventName } from "@/lib/claude-code/events";
import { RECIPES } from "@/lib/claude-code/recipes";
import { HookEditor } from "./hook-editor";
import { newHookParams, type StartingPoint } from "./search-params";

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
      <h1 className="page-title">New hook</h1>
      <StartingPoints
        choices={CARDS}
        icons={ICONS}
        value={from}
        onChange={(from) => leave(() => void setParams({ from }))}
      />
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
