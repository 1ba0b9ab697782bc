import type { UseQueryResult } from "@tanstack/react-query";
import { useQueryStates, type inferParserType } from "nuqs";
import { Tabs } from "radix-ui";
import type { ComponentType, ReactNode } from "react";
import { detailParams } from "@/components/hooks/search-params";
import { useLeave } from "@/components/review/unsaved-guard";
import { Pending } from "@/components/ui/states";
import type { Hook, HookFiles } from "@/lib/hook";

export interface HookProps {
  hook: Hook;
  agent: string | undefined;
}

export interface FileViewProps {
  hook: Hook;
  files: HookFiles;
}

export type HookTab = {
  id: inferParserType<typeof detailParams.tab>;
  label: string;
  /** It takes the ladder's room as well. */
  isWide?: boolean;
  /** It shows the problems of a draft, in place of those of the saved hook. */
  listsProblems?: boolean;
} & ({ View: ComponentType<HookProps> } | { FileView: ComponentType<FileViewProps> });

interface HookTabsProps extends HookProps {
  tabs: HookTab[];
  open: HookTab["id"];
  files: UseQueryResult<HookFiles, { message: string }>;
  /** Above whichever tab is open, so that the tabs stay where they are when it changes. */
  children: ReactNode;
}

export function HookTabs({ tabs, open, hook, agent, files, children }: HookTabsProps) {
  const [, setParams] = useQueryStates(detailParams);
  const leave = useLeave();
  const choose = (tab: string) =>
    void setParams({ tab: detailParams.tab.parse(tab), file: null, line: null, variable: null });
  const noFiles = <Pending what="the hook’s files" error={files.error} retry={files.refetch} />;

  return (
    // Manual, or the focus coming back from the question about unsaved edits would ask it again.
    <Tabs.Root value={open} activationMode="manual" onValueChange={(tab) => leave(() => choose(tab))}>
      <Tabs.List
        aria-label="Sections"
        className="mb-3 flex gap-x-3 border-b whitespace-nowrap max-sm:flex-wrap sm:gap-x-5"
      >
        {tabs.map(({ id, label }) => (
          <Tabs.Trigger
            key={id}
            value={id}
            className="-mb-px border-b-2 border-[transparent] px-0.5 pb-2 text-muted hover:text-ink aria-selected:border-accent aria-selected:font-semibold aria-selected:text-ink"
          >
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <div className="mb-3 empty:hidden">{children}</div>
      {tabs.map((tab) =>
        "View" in tab ? (
          <Tabs.Content key={tab.id} value={tab.id} className="rounded-xl">
            <tab.View hook={hook} agent={agent} />
          </Tabs.Content>
        ) : (
          <Tabs.Content key={tab.id} value={tab.id} className="card overflow-hidden">
            {files.data ? <tab.FileView hook={hook} files={files.data} /> : noFiles}
          </Tabs.Content>
        ),
      )}
    </Tabs.Root>
  );
}
