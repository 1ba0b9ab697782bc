import { newHook } from "@/lib/new-hook";
import { save, type SaveOptions } from "@/server/cli/save";
import { refuse } from "@/server/errors";
import { visitDesk } from "./desk";

interface NewOptions extends SaveOptions {
  template?: string;
  emoji?: string;
  description?: string;
  event?: string[];
  bin?: string[];
  env?: string[];
  config?: string[];
  os?: string[];
  workspace?: boolean;
  enable?: boolean;
}

export function createHook(name: string, options: NewOptions): Promise<void> {
  const { event: events, bin: bins, enable: on, workspace, agent } = options;
  const place = workspace || agent !== undefined ? "workspace" : "managed";
  const { data, error } = newHook.safeParse({ ...options, name, events, bins, on, place });
  if (error) refuse(error.issues.map(({ message }) => message).join(" "));
  return save(visitDesk, options, () => ({ kind: "new-hook", ...data }));
}

export function copyHook(id: string, options: SaveOptions): Promise<void> {
  return save(visitDesk, options, () => ({ kind: "copy-hook", id, agent: options.agent }));
}
