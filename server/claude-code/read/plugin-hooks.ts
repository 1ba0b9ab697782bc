import path from "node:path";
import { isInside } from "@/server/files";
import type { Host } from "@/server/host";
import { code } from "@/server/wording";
import type { Flaw, JsonPath, Plugin } from "../model";
import { assemble, dropAll, ignored, openJson, type ReadFile } from "./file";
import { HookReading } from "./hooks";
import { manifestIn, type IndexedPlugin } from "./plugin-index";
import { fieldsIn, isFields, isList } from "./values";

const BOM: Flaw = {
  cause: "encoding",
  message:
    "The file begins with a byte order mark, which Claude Code does not accept here. Save it as plain UTF-8.",
  line: 1,
  jsonPath: [],
};

/** Whether a file's flaw costs the plugin all its hooks, and not just those of that file. */
interface Part {
  read: ReadFile;
  costsAll: boolean;
}

function hooksFile(host: Host, plugin: Plugin, file: string): Part {
  const { text, document } = openJson(host, file);
  const reading = new HookReading();
  reading.readEvents(document.value.hooks, ["hooks"]);
  reading.readStrays(document.value);
  const marked = text?.startsWith("\uFEFF") ? [BOM] : [];
  const read = assemble(
    { path: file, scope: "plugin", format: "json", text, plugin },
    document,
    reading,
    marked,
  );
  return {
    read,
    costsAll: reading.fatal.length > 0 && read.file.skipped === reading.fatal[0] && marked.length === 0,
  };
}

/** A manifest's `hooks` is a path, an object of events, or a list of those. */
function manifest(host: Host, plugin: Plugin): Part & { named: string[] } {
  const file = manifestIn(plugin.root);
  const { text, document } = openJson(host, file);
  const { hooks, name } = document.value;
  const items = isList(hooks)
    ? hooks.map((item, index): [unknown, JsonPath] => [item, ["hooks", index]])
    : [[hooks, ["hooks"]] satisfies [unknown, JsonPath]];

  const reading = new HookReading();
  const named: string[] = [];
  const invalid: Flaw[] = [];
  for (const [item, jsonPath] of items) {
    if (isFields(item)) reading.readEvents(item, jsonPath);
    else if (typeof item === "string" && /^\.\/.*\.json$/.test(item))
      named.push(path.resolve(plugin.root, item));
    else if (item !== undefined) {
      const message =
        "`hooks` must be an object of events, or a path that starts with `./` and ends in `.json`.";
      invalid.push({ cause: "mistyped-setting", message, jsonPath });
    }
  }
  if (text !== null && document.faults.length === 0 && typeof name !== "string") {
    invalid.push({
      cause: "mistyped-setting",
      message: "A plugin's manifest needs a `name`.",
      jsonPath: ["name"],
    });
  }
  const read = assemble(
    { path: file, scope: "plugin", format: "json", text, plugin },
    document,
    reading,
    invalid,
  );
  return {
    read,
    costsAll: read.file.skipped !== null,
    named: named.filter((other) => isInside(plugin.root, other)),
  };
}

function listed(host: Host, plugin: Plugin, { file, index }: NonNullable<IndexedPlugin["listing"]>): Part {
  const { text, document } = openJson(host, file);
  const { plugins } = document.value;
  const reading = new HookReading();
  reading.readEvents(fieldsIn(isList(plugins) && plugins[index]).hooks, ["plugins", index, "hooks"]);
  // The file is shared with other plugins, so it is not the file that is skipped.
  const [brokenGuard] = reading.fatal.splice(0);
  if (brokenGuard) dropAll(reading.found, brokenGuard);
  return {
    read: assemble({ path: file, scope: "plugin", format: "json", text, plugin }, document, reading),
    costsAll: false,
  };
}

/** Every file in which a plugin can declare hooks, absent ones included. */
export function readPluginHooks(host: Host, { plugin, listing }: IndexedPlugin): ReadFile[] {
  const own = manifest(host, plugin);
  const files = new Set([path.join(plugin.root, "hooks", "hooks.json"), ...own.named]);
  const parts = [...[...files].map((file) => hooksFile(host, plugin, file)), own];
  const fromListing = listing ? [listed(host, plugin, listing)] : [];

  const culprit = parts.find(({ costsAll }) => costsAll)?.read.file;
  for (const { read } of [...parts, ...fromListing]) {
    if (!culprit || read.file.skipped) continue;
    dropAll(
      read.found,
      ignored(
        `The plugin's ${code(path.relative(plugin.root, culprit.path))} cannot be loaded, so none of its hooks are.`,
      ),
    );
  }
  for (const event of new Set(fromListing.flatMap(({ read }) => read.found.map((hook) => hook.event)))) {
    const replaced = parts.flatMap(({ read }) => read.found.filter((hook) => hook.event === event));
    dropAll(
      replaced,
      ignored(`The plugin's entry in its marketplace has ${code(event)} hooks, which replace this one.`),
    );
  }
  return [...parts, ...fromListing].map(({ read }) => read);
}
