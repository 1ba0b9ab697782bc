import { skipToken, useQuery } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import { useMemo, useState } from "react";
import type { useTRPC } from "@/components/api/client";
import type { InputFormat } from "@/lib/test-input-text";
import { testParams } from "./search-params";

/** By hook and source. Edits outlive the panel, so that a look at another tab or event loses none. */
let keptEdits: Record<string, string | undefined> = {};

export type TestInputState = ReturnType<typeof useTestInput>;

interface InputSource {
  /** The program's own router. */
  tests: Pick<ReturnType<typeof useTRPC>["tests"], "sample" | "replay" | "saved" | "save" | "forget">;
  format: InputFormat;
  hookId: string;
  agent?: string;
  defaultEvent: string;
}

/** The input that the URL names, with the user's edits of it. */
export function useTestInput({ tests, format, hookId, agent, defaultEvent }: InputSource) {
  const [params, setParams] = useQueryStates(testParams);
  const [edits, setEdits] = useState(keptEdits);

  const name = params.replay === null ? params.input : null;
  const savedList = useQuery(tests.saved.queryOptions());
  const saved = savedList.data?.find((it) => it.name === name);
  const replay = useQuery(
    tests.replay.queryOptions(params.replay === null ? skipToken : { id: params.replay, agent }),
  );
  const event = (replay.data ?? saved)?.event ?? params.event ?? defaultEvent;
  const sample = useQuery(tests.sample.queryOptions({ id: hookId, event, agent }));

  const { key, source, error } =
    params.replay !== null
      ? { key: ["replay", params.replay], source: replay.data, error: replay.error }
      : name !== null
        ? {
            key: ["saved", name],
            source: saved,
            error: savedList.data && !saved ? gone(name) : savedList.error,
          }
        : { key: ["sample", event], source: sample.data, error: sample.error };

  const editKey = JSON.stringify([hookId, ...key]);
  const original = source && format.format(source.input);
  const text = source && (edits[editKey] ?? original);
  const edit = (text: string | undefined) => setEdits((keptEdits = { ...keptEdits, [editKey]: text }));

  return {
    tests,
    lineOf: format.lineOf,
    event,
    text,
    parsed: useMemo(() => (text === undefined ? undefined : format.parse(text)), [format, text]),
    error,
    isEdited: text !== original,
    replay: replay.data,
    savedName: saved?.name,
    supplied: (replay.data ?? sample.data)?.supplied ?? [],
    edit,
    revert: () => edit(undefined),
    openSample: (event: string | null) => void setParams({ event, replay: null, input: null }),
    openSaved: (input: string) => void setParams({ event: null, replay: null, input }),
  };
}

function gone(name: string) {
  return { message: `No input is saved as “${name}”.` };
}
