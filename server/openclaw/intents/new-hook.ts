import { snapshotOf, textFile } from "@/server/changes/snapshot";
import { refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import { code, codeList, didYouMean } from "@/server/wording";
import { placeHook, type Placement } from "../authoring/placement";
import { packageFor } from "../authoring/relocate";
import { EVENTS, isEmitted } from "../events";
import type { Survey } from "../survey";
import { scaffold } from "../templates";
import type { Editor } from "./edit";
import { setNewSwitch } from "./keep";

function whyItStaysOff({ install, workspace }: Survey, { root, holder }: Placement, on: boolean): string[] {
  const { roster, selection, host } = install;
  return [
    root.source === "workspace" &&
      workspace !== roster.gatewayWorkspace &&
      `The gateway loads hooks from one workspace, ${showPath(host, roster.gatewayWorkspace)}, so it will not load this one.`,
    on && holder && "The switch belongs to the other hook too, so it is left as it is.",
    on && selection.mode === "master-off" && "The master switch is off, so no hook runs until it is on.",
  ].filter((warning) => typeof warning === "string");
}

export const editNewHook: Editor<"new-hook"> = (hook, { draft, before }) => {
  const { name, on, events = [] } = hook;
  const placement = placeHook(before, hook);
  const { id, dir, root, fault, clash, holder } = placement;
  if (fault) refuse(fault);

  const files = Object.entries(scaffold(hook)).map(([file, text]) => textFile(file, text));
  // Node takes the handler for a module by its syntax, unless a package.json above it says otherwise.
  const manifest = packageFor(dir, undefined).length > 0 ? packageFor(dir, "module") : [];
  draft.writeFolder(dir, snapshotOf([{ kind: "folder", name: "", mode: 0o755 }, ...files, ...manifest]));
  if (!holder) setNewSwitch(draft, before, { name, key: name, root }, on);

  const inherited = Object.keys(before.install.selection.entries.get(name) ?? {}).filter(
    (key) => key !== "enabled",
  );
  const emitted = (event: string) => isEmitted(event, before.install.rules);
  const unknown = on ? [] : events.filter((event) => !emitted(event));
  return {
    title: `Create ${code(name)}`,
    hooks: [id],
    warnings: [
      ...(clash ? [clash] : []),
      ...whyItStaysOff(before, placement, on),
      ...unknown.map(
        (event) => `OpenClaw never emits ${code(event)}.${didYouMean(event, EVENTS.filter(emitted))}`,
      ),
    ],
    notes: [
      ...(on || holder ? [] : ["It stays off until you turn it on."]),
      ...(inherited.length > 0
        ? [`The config has an entry of this name already, and the hook gets its ${codeList(inherited)}.`]
        : []),
    ],
  };
};
