import { useQuery } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useRef, useState } from "react";
import { useStatus, useTRPC } from "@/components/api/client";
import { VerdictLabel } from "@/components/hooks/hook-parts";
import { detailParams } from "@/components/hooks/search-params";
import { ProblemList } from "@/components/problems/problem-list";
import { useLeave } from "@/components/review/unsaved-guard";
import { TestPanel } from "@/components/openclaw/test-run/test-panel";
import { Banner } from "@/components/ui/banner";
import { Pending } from "@/components/ui/states";
import { Path, Text } from "@/components/ui/text";
import { FILE_ROLES, type FileRole, type OpenedHook } from "@/lib/editor";
import type { Hook } from "@/lib/hook";
import type { Place, Problem } from "@/lib/problem";
import { fileName } from "@/lib/text";
import type { CodeEditorHandle, LineDiagnostic } from "@/components/editor/code-editor";
import { DraftStatus } from "./draft-status";
import { FilePane } from "./file-pane";
import { DiskNotice, isLag, OwnerNotice, ReloadOffer } from "./notices";
import { Preview } from "./preview";
import { Toolbar } from "./toolbar";
import { useCompletion } from "./use-completion";
import { useDrafts } from "./use-drafts";

interface EditTabProps {
  hook: Hook;
  agent: string | undefined;
}

export function EditTab({ hook, agent }: EditTabProps) {
  const { data, error, refetch } = useQuery(useTRPC().editor.open.queryOptions({ id: hook.id, agent }));
  if (data) return <Workbench hook={hook} agent={agent} opened={data} />;
  return <Pending what="the hook’s files" error={error} retry={refetch} className="card" />;
}

function marksIn(file: string, problems: Problem[]): LineDiagnostic[] {
  return problems.flatMap(({ place, severity, message }) =>
    place?.file === file && place.line
      ? [{ line: place.line, severity, message: message.replaceAll("`", "") }]
      : [],
  );
}

function Workbench({ hook, agent, opened }: EditTabProps & { opened: OpenedHook }) {
  const [{ file }, setParams] = useQueryStates(detailParams);
  const leave = useLeave();
  const readOnly = Boolean(useStatus()?.readOnly ?? opened.locked);
  const drafts = useDrafts({ id: hook.id, agent }, opened);
  const { check, fault, files, isDirty } = drafts;
  const completion = useCompletion((check ?? hook).events);
  const editors = useRef<Partial<Record<FileRole, CodeEditorHandle | null>>>({});

  // A run's error belongs to the text that ran, so its mark goes with the next edit.
  const [failure, setFailure] = useState<{ text: string; problem: Problem } | null>(null);
  function markFailure(line: number | null, message: string) {
    const place = { file: opened.handler.path, line: line ?? undefined };
    const problem: Problem = {
      code: "test-run",
      severity: "error",
      summary: "The test run failed",
      message,
      place,
    };
    setFailure(line === null ? null : { text: drafts.textOf("handler"), problem });
  }

  const problems = [
    ...(failure?.text === drafts.textOf("handler") ? [failure.problem] : []),
    ...(isDirty ? (check?.problems ?? []) : hook.problems.filter((problem) => !isLag(problem))),
  ];

  const current: FileRole = file === "HOOK.md" ? "document" : "handler";
  const open = (role: FileRole) => setParams({ file: role === "document" ? "HOOK.md" : null });
  function renderPlace(place: Place) {
    const role = FILE_ROLES.find((it) => opened[it].path === place.file);
    if (!role) return <Path {...place} />;
    const go = () => void open(role).then(() => editors.current[role]?.goToLine(place.line ?? 1));
    return (
      <button type="button" className="link" onClick={go}>
        <Path file={fileName(place.file)} line={place.line} />
      </button>
    );
  }

  return (
    <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <div className="space-y-3">
        <OwnerNotice hook={hook} opened={opened} />
        <ReloadOffer hook={hook} saves={drafts.saves} />
        {FILE_ROLES.map((role) => (
          <DiskNotice key={role} role={role} file={opened[role]} drafts={drafts} />
        ))}
        <section aria-label="Editor" className="card">
          <Toolbar
            opened={opened}
            drafts={drafts}
            current={current}
            onOpen={(role) => void open(role)}
            readOnly={readOnly}
          >
            <DraftStatus problems={problems} isChecked={!(isDirty && fault)} />
          </Toolbar>
          {/* Both stay mounted, so that each keeps its cursor and its undo history. */}
          {FILE_ROLES.map((role) => (
            <div key={role} hidden={role !== current}>
              <FilePane
                ref={(editor) => void (editors.current[role] = editor)}
                file={opened[role]}
                value={drafts.textOf(role)}
                onChange={(text) => drafts.edit(role, text)}
                diagnostics={marksIn(opened[role].path, problems)}
                complete={completion[role]}
                readOnly={readOnly}
              />
            </div>
          ))}
        </section>
        <p className="flex items-center justify-end gap-2 px-1 text-xs text-muted">
          As saved: <VerdictLabel verdict={hook.verdict} />
        </p>
        {fault && (
          <Banner tone="bad" icon={CircleAlert} title="This cannot be checked">
            <Text>{fault}</Text>
          </Banner>
        )}
        <ProblemList
          label="Problems"
          problems={problems}
          renderPlace={renderPlace}
          openTab={(to) => leave(() => void setParams({ file: null, ...to }))}
        />
      </div>
      <div className="space-y-4">
        {current === "document" && check && <Preview check={check} />}
        <TestPanel
          hook={{ ...hook, events: (check ?? hook).events }}
          agent={agent}
          draft={isDirty ? { handler: files.handler?.text, document: files.document?.text } : undefined}
          onErrorLine={markFailure}
          renderPlace={renderPlace}
        />
      </div>
    </div>
  );
}
