import type { CompletionSource } from "@codemirror/autocomplete";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTRPC } from "@/components/api/client";
import { completeDocument, completeHandler, type Suggestions } from "@/lib/completion";
import type { FileRole } from "@/lib/editor";
import type { Hook } from "@/lib/hook";

const LOOK_BACK = 1000;

function sourceOf(suggest: (before: string) => Suggestions | null): CompletionSource {
  return ({ state, pos }) => {
    const found = suggest(state.sliceDoc(Math.max(pos - LOOK_BACK, 0), pos));
    return found && { from: pos - found.typed.length, options: found.options, validFor: /^[\w:-]*$/ };
  };
}

export function useCompletion(events: Hook["events"]): Record<FileRole, CompletionSource> {
  const vocabulary = useQuery(useTRPC().editor.vocabulary.queryOptions()).data;
  // As text, since a new source would close an open list at each check of the draft.
  const names = events.map(({ name }) => name).join("\n");
  const document = useMemo(
    () => sourceOf((before) => completeDocument(before, vocabulary ?? [])),
    [vocabulary],
  );
  const handler = useMemo(
    () => sourceOf((before) => completeHandler(before, vocabulary ?? [], names.split("\n"))),
    [vocabulary, names],
  );
  return { document, handler };
}
