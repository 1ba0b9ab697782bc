import { FolderX } from "lucide-react";
import type { ProgramPages } from "@/components/programs/program-pages";
import { SettingsView } from "@/components/recorder/settings-view";
import { EmptyState } from "@/components/ui/states";
import { openClawPages } from "../pages";
import { RemoteHookPage } from "./hook-page";
import { RemoteRecorderPanel } from "./recorder-panel";
import { RemotesPanel } from "./remotes-panel";

const needsFiles = (title: string) => (
  <EmptyState icon={FolderX} heading="h1" title={title}>
    That takes the gateway’s files, which are on another machine. Run Hookscope there.
  </EmptyState>
);

export const remotePages: ProgramPages = {
  ...openClawPages,
  hook: ({ id }) => <RemoteHookPage id={id} />,
  newHook: () => needsFiles("A hook cannot be created from here"),
  packs: () => needsFiles("Packs cannot be managed from here"),
  settings: () => (
    <SettingsView recorder={<RemoteRecorderPanel />}>
      <RemotesPanel />
    </SettingsView>
  ),
};
