import { FilePlus, FileX } from "lucide-react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { Path, Text } from "@/components/ui/text";
import type { OpenedFile } from "@/lib/editor";
import { MASK } from "@/lib/settings";
import { fileName } from "@/lib/text";
import { CodeEditor, type CodeEditorProps, type Language } from "@/components/editor/code-editor";

const languageOf = (path: string): Language =>
  path.endsWith(".md") ? "markdown" : path.endsWith("ts") ? "typescript" : "javascript";

interface FilePaneProps extends Omit<CodeEditorProps, "language" | "label"> {
  file: OpenedFile;
}

export function FilePane({ file: { path, starter, refusal }, ...editor }: FilePaneProps) {
  const name = fileName(path);
  if (refusal !== null && editor.value === "") {
    return (
      <EmptyState icon={FileX} title="This file cannot be opened">
        <Text>{refusal}</Text>
      </EmptyState>
    );
  }
  if (starter !== null && editor.value === "") {
    return (
      <EmptyState
        icon={FilePlus}
        title={`There is no ${name}`}
        action={!editor.readOnly && <Button onClick={() => editor.onChange?.(starter)}>Create {name}</Button>}
      >
        OpenClaw passes over a hook that lacks a handler or a HOOK.md.
      </EmptyState>
    );
  }
  return (
    <>
      <CodeEditor
        {...editor}
        language={languageOf(path)}
        label={name}
        className="max-h-[58dvh] min-h-72 xl:max-h-[calc(100dvh-22rem)]"
      />
      <div className="space-y-0.5 border-t px-4 py-2 text-xs text-muted">
        <Path file={path} />
        {editor.value.includes(MASK) && (
          <p>Each {MASK} with its six characters stands for a secret, which is put back on saving.</p>
        )}
      </div>
    </>
  );
}
