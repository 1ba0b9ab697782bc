"use client";

import type { CompletionSource } from "@codemirror/autocomplete";
import clsx from "clsx";
import dynamic from "next/dynamic";
import type { Ref } from "react";
import { Loading } from "@/components/ui/states";
import type { Severity } from "@/lib/problem";

export type Language = "javascript" | "typescript" | "markdown" | "json";

export interface LineDiagnostic {
  /** Counted from 1. */
  line: number;
  severity: Severity;
  message: string;
}

export interface CodeEditorHandle {
  /** Puts the cursor on a line, and the focus in the editor. */
  goToLine: (line: number) => void;
}

export interface CodeEditorProps {
  language: Language;
  value: string;
  onChange?: (value: string) => void;
  /** The text box's accessible name. */
  label: string;
  diagnostics?: LineDiagnostic[];
  complete?: CompletionSource;
  readOnly?: boolean;
  ref?: Ref<CodeEditorHandle>;
}

const CodeMirror = dynamic(() => import("./code-mirror").then((module) => module.CodeMirror), {
  ssr: false,
  loading: () => <Loading what="the editor" />,
});

/**
 * CodeMirror, fetched when it is first shown. It grows with its text, within any height in `className`.
 * Tab moves the focus on, and Ctrl-Enter is left to the page.
 */
export function CodeEditor({ className, ...props }: CodeEditorProps & { className?: string }) {
  return (
    <div className={clsx("flex min-w-0 flex-col overflow-hidden", className)}>
      <CodeMirror {...props} />
    </div>
  );
}
