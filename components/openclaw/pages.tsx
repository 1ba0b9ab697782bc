import { prefetch, serverApi } from "@/components/api/prefetch";
import { NewHookView } from "@/components/openclaw/authoring/new-hook-view";
import { GatewayView } from "@/components/openclaw/gateway/gateway-view";
import { loadDetail } from "@/components/hooks/search-params";
import { PacksView } from "@/components/openclaw/packs/packs-view";
import { loadSkills } from "@/components/openclaw/skills/search-params";
import { SkillsView } from "@/components/openclaw/skills/skills-view";
import { PluginsView } from "@/components/openclaw/plugins/plugins-view";
import { TypedMap } from "@/components/openclaw/plugins/typed-map";
import type { ProgramPages } from "@/components/programs/program-pages";
import { SettingsView } from "@/components/recorder/settings-view";
import { HookPage } from "./hook-page";
import { RemotesPanel } from "./remote/remotes-panel";

export const openClawPages: ProgramPages = {
  async hook({ id, searchParams }) {
    const { tab, agent } = await loadDetail(searchParams);
    const hook = { id, agent: agent ?? undefined };
    const { trpc, queries } = serverApi();
    if (tab === "edit") await prefetch(queries.query(trpc.editor.open.queryOptions(hook)));
    if (tab === "settings") await prefetch(queries.query(trpc.settings.hook.queryOptions(hook)));
    return <HookPage id={id} />;
  },

  async newHook() {
    const { trpc, queries } = serverApi();
    await prefetch(queries.query(trpc.newHook.families.queryOptions()));
    return <NewHookView />;
  },

  settings: () => (
    <SettingsView>
      <RemotesPanel />
    </SettingsView>
  ),

  async gateway() {
    const { trpc, queries } = serverApi();
    await prefetch(queries.query(trpc.gateway.overview.queryOptions()));
    await prefetch(queries.query(trpc.gateway.restartState.queryOptions()));
    return <GatewayView />;
  },

  async skills({ searchParams }) {
    const { agent: chosen, skill: id } = await loadSkills(searchParams);
    const agent = chosen ?? undefined;
    const { trpc, queries } = serverApi();
    await prefetch(queries.query(trpc.skills.report.queryOptions({ agent })));
    if (id) await prefetch(queries.query(trpc.skills.detail.queryOptions({ id, agent })));
    return <SkillsView />;
  },

  async plugins() {
    const { trpc, queries } = serverApi();
    await prefetch(queries.query(trpc.plugins.report.queryOptions()));
    return <PluginsView />;
  },

  async moreEvents() {
    const { trpc, queries } = serverApi();
    await prefetch(queries.query(trpc.plugins.typed.queryOptions()));
    return <TypedMap />;
  },

  async packs() {
    const { trpc, queries } = serverApi();
    await prefetch(queries.query(trpc.packs.view.queryOptions()));
    return <PacksView />;
  },
};
