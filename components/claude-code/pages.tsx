import { prefetch, serverApi } from "@/components/api/prefetch";
import type { ProgramPages } from "@/components/programs/program-pages";
import { SettingsView } from "@/components/recorder/settings-view";
import { NewHookView } from "./form/new-hook-view";
import { HookPage } from "./hook/hook-page";
import { ParkedPanel } from "./settings/parked-panel";

export const claudeCodePages: ProgramPages = {
  hook: ({ id }) => <HookPage id={id} />,

  newHook: () => <NewHookView />,

  async settings() {
    const { trpc, queries } = serverApi();
    await prefetch(queries.query(trpc.claudeCode.parked.queryOptions()));
    return (
      <SettingsView>
        <ParkedPanel />
      </SettingsView>
    );
  },
};
