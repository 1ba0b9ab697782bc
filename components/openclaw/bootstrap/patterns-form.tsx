"use client";

import { useQueryStates, parseAsString } from "nuqs";
import { useRef, useState } from "react";
import { useReport, useStatus } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Path } from "@/components/ui/text";
import { editedOption } from "@/lib/bootstrap";
import type { OptionsFormProps } from "@/lib/settings";
import { BudgetBar, BudgetDetails } from "./budget";
import { Notice, OtherLists } from "./notices";
import { PatternRow } from "./pattern-row";
import { usePreview } from "./use-preview";
import { useRows, type Row } from "./use-rows";

/** The patterns are every agent's, so choosing whose workspace to try them in leaves the page's own agent be. */
function usePreviewedAgent() {
  const [params, setParams] = useQueryStates({ agent: parseAsString, workspace: parseAsString });
  const report = useReport(params.agent ?? undefined).data;
  const agent = params.workspace ?? params.agent ?? undefined;
  const agents = report?.agents ?? [];
  const shown = agents.find(({ id }) => id === (agent ?? report?.agent ?? id));
  return { agent, agents, shown, choose: (workspace: string) => void setParams({ workspace }) };
}

export function PatternsForm(props: OptionsFormProps) {
  const { base, rows, change } = useRows(props);
  const { agent, agents, shown, choose } = usePreviewedAgent();
  const search = usePreview(rows, agent);
  const { preview } = search;
  const readOnly = Boolean(useStatus()?.readOnly);
  const addButton = useRef<HTMLButtonElement>(null);
  const [added, setAdded] = useState<number>();
  const [announcement, setAnnouncement] = useState("");
  const nextId = Math.max(-1, ...rows.map(({ id }) => id)) + 1;

  function add(texts: string[]) {
    change([...rows, ...texts.map((text, index) => ({ id: nextId + index, text }))]);
    setAdded(nextId);
  }

  function move(row: Row, to: number) {
    change(rows.filter((it) => it !== row).toSpliced(to, 0, row));
    setAnnouncement(`Moved ${row.text} to place ${to + 1} of ${rows.length}.`);
  }

  function remove(row: Row) {
    change(rows.filter((it) => it !== row));
    setAnnouncement(`Removed ${row.text}.`);
    setAdded(undefined);
    addButton.current?.focus({ preventScroll: true });
  }

  return (
    <section className="card space-y-3 p-4">
      <div className="flex min-h-8 flex-wrap items-center gap-x-3 gap-y-2">
        <div className="mr-auto">
          <h2 className="inline font-semibold">Patterns</h2>{" "}
          <span className="text-xs text-muted">
            relative to {shown ? <Path file={shown.workspace} /> : "the workspace"}
            {editedOption(base) !== "patterns" && (
              <>
                , saved as <code>{editedOption(base)}</code>
              </>
            )}
          </span>
        </div>
        <span role="status" className="text-xs text-muted empty:absolute">
          {search.isSlow && "Searching the workspace…"}
          {search.isCancelled && "The search was cancelled."}
        </span>
        {(search.isSlow || search.isCancelled) && (
          <Button onClick={search.isCancelled ? search.retry : search.cancel}>
            {search.isCancelled ? "Search again" : "Cancel"}
          </Button>
        )}
        {agents.length > 1 && (
          <Select
            aria-label="Agent to preview"
            value={shown?.id ?? ""}
            onChange={({ target }) => choose(target.value)}
            className="max-w-fit"
          >
            {!shown && <option value="">Choose an agent</option>}
            {agents.map(({ id }) => (
              <option key={id} value={id}>{`Agent: ${id}`}</option>
            ))}
          </Select>
        )}
      </div>

      <fieldset disabled={readOnly} className="min-w-0 space-y-3">
        {rows.length === 0 ? (
          <p className="text-[13px] text-muted">
            None yet. Add a path or a glob, such as <code>packages/*/AGENTS.md</code>, to put those files in
            the agent’s prompt.
          </p>
        ) : (
          <ol className="space-y-2">
            {rows.map((row, index) => (
              <PatternRow
                key={row.id}
                text={row.text}
                agent={agent}
                matches={search.matchesOf(row)}
                autoFocus={row.id === added}
                onText={(text) => change(rows.with(index, { ...row, text }))}
                onUp={index > 0 ? () => move(row, index - 1) : undefined}
                onDown={index < rows.length - 1 ? () => move(row, index + 1) : undefined}
                onRemove={() => remove(row)}
              />
            ))}
          </ol>
        )}
        <OtherLists base={base} typed={rows.map(({ text }) => text.trim()).filter(Boolean)} onAdopt={add} />
        <div className="flex flex-wrap items-center justify-between gap-3">
          <Button ref={addButton} onClick={() => add([""])}>
            Add pattern
          </Button>
          {preview && <BudgetBar preview={preview} />}
        </div>
      </fieldset>

      {search.fault && (
        <div role="alert">
          <Notice
            action={
              <button type="button" className="link" onClick={search.retry}>
                Try again
              </button>
            }
          >
            {search.fault}
          </Notice>
        </div>
      )}
      {preview?.caveats.map((caveat) => (
        <Notice key={caveat}>{caveat}</Notice>
      ))}
      {preview && <BudgetDetails preview={preview} />}
      <p aria-live="polite" className="sr-only">
        {announcement}
      </p>
    </section>
  );
}
