import type { RecordedRun } from "./format";
import { dig, type HookEvent, isObject } from "./internals";

type Effects = Pick<RecordedRun, "messages" | "files">;

/** The members of `list` that `other` does not account for, one for one. */
function without(list: string[], other: string[]): string[] {
  const counts = new Map<string, number>();
  for (const member of other) counts.set(member, (counts.get(member) ?? 0) + 1);
  return list.filter((member) => {
    const count = counts.get(member) ?? 0;
    counts.set(member, count - 1);
    return count <= 0;
  });
}

function repliesOf({ messages }: HookEvent): string[] {
  if (!Array.isArray(messages)) return [];
  return messages.map((reply) => (typeof reply === "string" ? reply : `(not text: ${typeof reply})`));
}

const textOf = (value: unknown) => (typeof value === "string" && value.trim() ? value : undefined);

/** What OpenClaw will skip, or fail on, when it builds the prompt. */
function faultOf(file: unknown): string | undefined {
  if (!isObject(file))
    return `A record is ${file === null ? "null" : `of type ${typeof file}`}, not an object.`;
  const label = textOf(file.name) ?? textOf(file.path) ?? "A record";
  if (!textOf(file.path)) return `${label} has no "path".`;
  if (file.missing) return undefined;
  if (typeof (file.name ?? "") !== "string") return `${label} has a "name" that is not a string.`;
  if (file.content === undefined || file.content === null) return `${label} has no "content".`;
  return typeof file.content === "string" ? undefined : `${label} has a "content" that is not a string.`;
}

function filesOf({ context }: HookEvent): { paths?: string[]; faults: string[] } {
  const files = context?.bootstrapFiles;
  if (!Array.isArray(files)) return { faults: ['"bootstrapFiles" is not an array.'] };
  const paths: string[] = [];
  const faults: string[] = [];
  for (const file of files) {
    const [path, fault] = [textOf(dig(file, "path")), faultOf(file)];
    if (path) paths.push(path);
    if (fault) faults.push(fault);
  }
  return { paths, faults };
}

/** Call it before a handler, and what it returns after, to learn what the handler did to the event. */
export function watchEffects(event: HookEvent, isBootstrap: boolean): () => Effects {
  const replies = repliesOf(event);
  const before = isBootstrap ? filesOf(event) : undefined;
  return () => {
    const effects: Effects = {};
    const messages = without(repliesOf(event), replies);
    if (messages.length > 0) effects.messages = messages;
    if (!before) return effects;

    const after = filesOf(event);
    const [was, is] = before.paths && after.paths ? [before.paths, after.paths] : [[], []];
    const malformed = without(after.faults, before.faults);
    effects.files = { added: without(is, was), removed: without(was, is), malformed };
    return effects;
  };
}
