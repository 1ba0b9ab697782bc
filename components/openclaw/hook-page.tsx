"use client";

import dynamic from "next/dynamic";
import { CopyButton } from "@/components/openclaw/authoring/copy-button";
import { HookView, type HookPageParts } from "@/components/hook-detail/hook-view";
import { SettingsTab } from "@/components/openclaw/settings/settings-tab";
import { Loading } from "@/components/ui/states";
import { DocumentView } from "./document-view";
import { HandlerView } from "./handler-view";
import { FolderRunsTab } from "./runs-tab";

const EditTab = dynamic(
  () => import("@/components/openclaw/editing/edit-tab").then((module) => module.EditTab),
  {
    loading: () => <Loading what="the editor" className="card" />,
  },
);
const TestPanel = dynamic(
  () => import("@/components/openclaw/test-run/test-panel").then((module) => module.TestPanel),
  { loading: () => <Loading what="the test run" className="card" /> },
);

const PARTS: HookPageParts = {
  tabs: [
    { id: "document", label: "HOOK.md", FileView: DocumentView },
    { id: "settings", label: "Settings", View: SettingsTab },
    { id: "handler", label: "Handler", FileView: HandlerView },
    { id: "edit", label: "Edit", View: EditTab, isWide: true, listsProblems: true },
    { id: "test", label: "Test", View: TestPanel, isWide: true },
    { id: "runs", label: "Runs", View: FolderRunsTab },
  ],
  Actions: CopyButton,
};

export function HookPage({ id }: { id: string }) {
  return <HookView id={id} parts={PARTS} />;
}
