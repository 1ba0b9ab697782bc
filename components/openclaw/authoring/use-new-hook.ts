import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import { useState } from "react";
import { useTRPC } from "@/components/api/client";
import { useDebounced } from "@/components/ui/browser";
import { nameFault, newHook, type NewHook } from "@/lib/new-hook";
import { TEMPLATES, type TemplateId } from "@/lib/templates";
import { newHookParams } from "./search-params";

/** As typed. What is undefined follows the template. */
interface Fields extends Pick<NewHook, "name" | "emoji" | "description" | "events" | "os" | "on"> {
  bins: string;
  env: string;
  config: string;
}

const EMPTY: Fields = { name: "", bins: "", env: "", config: "", os: [], on: false };
const PAUSE_MS = 150;

const wordsIn = (text: string) => text.split(/[\s,]+/).filter(Boolean);

export type NewHookDraft = ReturnType<typeof useNewHook>;

export function useNewHook() {
  const [{ template, workspace }, setParams] = useQueryStates(newHookParams);
  const [fields, setFields] = useState(EMPTY);

  const name = fields.name.trim();
  const place = {
    place: workspace === null ? "managed" : "workspace",
    agent: workspace ?? undefined,
  } as const;
  const hook = {
    ...fields,
    ...place,
    name,
    template,
    events: fields.events ?? TEMPLATES[template].events,
    bins: wordsIn(fields.bins),
    env: wordsIn(fields.env),
    config: wordsIn(fields.config),
  };

  const settled = useDebounced(name, PAUSE_MS);
  const check = useQuery(
    useTRPC().newHook.name.queryOptions(
      { name: settled, ...place },
      { enabled: nameFault(settled) === null, placeholderData: keepPreviousData },
    ),
  );
  const answer = settled === name && !check.isPlaceholderData ? check.data : undefined;
  const issues = newHook.safeParse(hook).error?.issues ?? [];
  const fault = nameFault(name) ?? answer?.fault;

  return {
    fields,
    hook,
    id: answer?.id ?? name,
    clash: answer?.clash,
    /** What must be put right before there is anything to review. */
    blocked: fault ?? issues[0]?.message,
    faultOf: (field: keyof Fields) =>
      field === "name" ? (name ? fault : null) : issues.find(({ path }) => path[0] === field)?.message,
    set: (change: Partial<Fields>) => setFields((old) => ({ ...old, ...change })),
    setWorkspace: (agent: string | null) => void setParams({ workspace: agent }),
    setTemplate: (id: TemplateId) => {
      // A template's code is written for its own events.
      setFields((old) => ({ ...old, events: undefined }));
      void setParams({ template: id });
    },
  };
}
