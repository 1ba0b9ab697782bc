"use client";

import { EditTab } from "@/components/claude-code/form/edit-tab";
import { TestTab } from "@/components/claude-code/test-run/test-tab";
import { HookView, type HookPageParts } from "@/components/hook-detail/hook-view";
import { DefinitionTab, ScriptTab } from "./file-tabs";
import { TracedRunsTab } from "./traced-runs-tab";

const PARTS: HookPageParts = {
  tabs: [
    { id: "document", label: "Definition", FileView: DefinitionTab },
    { id: "handler", label: "Script", FileView: ScriptTab },
    { id: "edit", label: "Edit", View: EditTab, isWide: true },
    { id: "test", label: "Test", View: TestTab, isWide: true },
    { id: "runs", label: "Runs", View: TracedRunsTab },
  ],
};

export function HookPage({ id }: { id: string }) {
  return <HookView id={id} parts={PARTS} />;
}
