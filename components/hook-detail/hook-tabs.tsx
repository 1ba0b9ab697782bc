import type { UseQueryResult } from "@tanstack/react-query";
import dynamic from "next/dynamic";
import { useQueryStates } from "nuqs";
import { Tabs } from "radix-ui";
import { detailParams } from "@/components/hooks/search-params";
import { useLeave } from "@/components/review/unsaved-guard";
import { RunsTab } from "@/components/runs/runs-tab";
import { SettingsTab } from "@/components/settings/settings-tab";
import { ErrorState, Loading } from "@/components/ui/states";
import type { Hook, HookFiles } from "@/lib/hook";
import { DocumentView } from "./file-views";
import { HandlerView } from "./handler-view";

const EditTab = dynamic(() => import("@/components/editor/edit-tab").then((module) => module.EditTab), {
  loading: () => <Loading what="the editor" className="card" />,
});
const TestPanel = dynamic(
  () => import("@/components/test-run/test-panel").then((module) => module.TestPanel),
  {
    loading: () => <Loading what="the test run" className="card" />,
  },
);

const TAB =
  "-mb-px border-b-2 border-[transparent] px-0.5 pb-2 text-muted hover:text-ink aria-selected:border-accent aria-selected:font-semibold aria-selected:text-ink";

interface HookTabsProps {
  hook: Hook;
  agent: string | undefined;
  files: UseQueryResult<HookFiles, { message: string }>;
}

export function HookTabs({ hook, agent, files }: HookTabsProps) {
  const [{ tab }, setParams] = useQueryStates(detailParams);
  const leave = useLeave();
  const open = (tab: string) =>
    void setParams({ tab: detailParams.tab.parse(tab), file: null, line: null, variable: null });
  const noFiles = files.error ? (
    <ErrorState title="The hook’s files could not be read" error={files.error} retry={files.refetch} />
  ) : (
    <Loading what="files" />
  );

  return (
    // Manual, or the focus coming back from the question about unsaved edits would ask it again.
    <Tabs.Root value={tab} activationMode="manual" onValueChange={(tab) => leave(() => open(tab))}>
      <Tabs.List
        aria-label="Sections"
        className="mb-3 flex gap-x-3 border-b whitespace-nowrap max-sm:flex-wrap sm:gap-x-5"
      >
        <Tabs.Trigger value="document" className={TAB}>
          HOOK.md
        </Tabs.Trigger>
        <Tabs.Trigger value="settings" className={TAB}>
          Settings
        </Tabs.Trigger>
        <Tabs.Trigger value="handler" className={TAB}>
          Handler
        </Tabs.Trigger>
        <Tabs.Trigger value="edit" className={TAB}>
          Edit
        </Tabs.Trigger>
        <Tabs.Trigger value="test" className={TAB}>
          Test
        </Tabs.Trigger>
        <Tabs.Trigger value="runs" className={TAB}>
          Runs
        </Tabs.Trigger>
      </Tabs.List>
      <Tabs.Content value="document" className="card overflow-hidden">
        {files.data ? <DocumentView files={files.data} problems={hook.problems} /> : noFiles}
      </Tabs.Content>
      <Tabs.Content value="settings" className="rounded-xl">
        <SettingsTab hook={hook} agent={agent} />
      </Tabs.Content>
      <Tabs.Content value="handler" className="card overflow-hidden">
        {files.data ? <HandlerView hook={hook} files={files.data} /> : noFiles}
      </Tabs.Content>
      <Tabs.Content value="edit" className="rounded-xl">
        <EditTab hook={hook} agent={agent} />
      </Tabs.Content>
      <Tabs.Content value="test" className="rounded-xl">
        <TestPanel hook={hook} agent={agent} />
      </Tabs.Content>
      <Tabs.Content value="runs" className="rounded-xl">
        <RunsTab hook={hook} />
      </Tabs.Content>
    </Tabs.Root>
  );
}
