import type { Hook } from "@/lib/hook";
import type { MappedTypedHook, PluginRow, TypedHook, TypedListener } from "@/lib/plugins";
import type { HeldTypedHook } from "@/recorder/openclaw/format";
import { NEWEST, type Rules } from "../releases/rules";
import { TYPED_HOOKS, typedNamesOf } from "./typed-table";

const ofAnotherRelease = (name: string): TypedHook => ({
  name,
  stage: "Other releases",
  when: `OpenClaw ${NEWEST.release} has no such hook, so what it can do is not known here.`,
  can: [],
  runs: "in-order",
});

/** `held` is in the order of registration, which settles equal priorities. */
export function mapTypedHooks(
  rules: Rules,
  plugins: PluginRow[],
  hooks: Pick<Hook, "id" | "name" | "events">[],
  held: HeldTypedHook[] = [],
): MappedTypedHook[] {
  const turnOf = ({ plugin, name }: TypedListener) =>
    held.findIndex((it) => it.plugin === plugin && it.name === name);
  const listeners = plugins
    .flatMap(({ typedHooks }) => typedHooks)
    .sort(
      (a, b) =>
        Number(a.idle !== null) - Number(b.idle !== null) ||
        (b.priority ?? 0) - (a.priority ?? 0) ||
        turnOf(a) - turnOf(b),
    );
  const names = new Set([...typedNamesOf(rules), ...held.map(({ name }) => name)]);
  return [...names].map((name) => ({
    ...(TYPED_HOOKS.get(name) ?? ofAnotherRelease(name)),
    listeners: listeners.filter((listener) => listener.name === name),
    strays: hooks
      .filter(({ events }) => events.some((event) => event.name === name))
      .map((hook) => ({ id: hook.id, name: hook.name })),
  }));
}
