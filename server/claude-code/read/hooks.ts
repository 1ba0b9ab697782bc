import { EVENT_NAMES, isEventName } from "@/lib/claude-code/events";
import { code, didYouMean } from "@/server/wording";
import type { Flaw, FlawCause, JsonPath } from "../model";
import { GUARD_EVENTS, isStrayGuard, looksLikeGroup, mayHoldGuard, NAMED_MAPS } from "./guards";
import { handlerFlaw, looksLikeHandler } from "./handler";
import { isFields, isList, kindOf, KINDS, type Fields } from "./values";

/** A handler where it was found. */
export interface Found {
  event: string;
  group: Fields;
  handler: Fields;
  jsonPath: JsonPath;
  dropped?: Flaw;
}

const flaw = (cause: FlawCause, jsonPath: JsonPath, message: string): Flaw => ({ cause, jsonPath, message });

const misshapen = (at: JsonPath, what: string, shape: string, value: unknown) =>
  flaw("wrong-shape", at, `${what} must be ${shape}, and it is ${KINDS[kindOf(value)]}.`);

const misplaced = (at: JsonPath) =>
  flaw(
    "misplaced-hooks",
    at,
    `${code(at.join("."))} holds hooks, which Claude Code looks for only under \`hooks\`, by event.`,
  );

/** A list's items with their paths. Anything that stands where a list should is a list of one. */
function itemsOf(value: unknown, at: JsonPath): [unknown, JsonPath][] {
  return isList(value) ? value.map((item, index) => [item, [...at, index]]) : [[value, at]];
}

/** Judges hooks by Claude Code's rules, and goes on to collect those that it would leave out. */
export class HookReading {
  readonly found: Found[] = [];
  readonly flaws: Flaw[] = [];
  /** The flaws that cost the whole file. */
  readonly fatal: Flaw[] = [];

  private note(found: Flaw, isFatal: boolean): Flaw {
    this.flaws.push(found);
    if (isFatal) this.fatal.push(found);
    return found;
  }

  /** Looks for hooks beside `hooks`. */
  readStrays(root: Fields): void {
    for (const [key, value] of Object.entries(root)) {
      if (key === "hooks" || NAMED_MAPS.has(key)) continue;
      const stray = misplaced([key]);
      const count = this.found.length;
      this.collectStrays(key, value, [key], stray);
      const isFatal = isStrayGuard(key, value);
      if (isFatal || this.found.length > count) this.note(stray, isFatal);
    }
  }

  readEvents(events: unknown, at: JsonPath): void {
    if (events === undefined) return;
    if (!isFields(events) || looksLikeGroup(events)) {
      const isFatal = isFields(events) || (isList(events) && events.flat(Infinity).some(isFields));
      const message = "`hooks` must be an object that has a list for each event.";
      const dropped = this.note(flaw("wrong-shape", at, message), isFatal);
      for (const [item, path] of itemsOf(events, at)) {
        if (!isFields(item)) continue;
        if (Object.keys(item).some(isEventName)) this.collectStrays("", item, path, dropped);
        else this.collect(typeof item.event === "string" ? item.event : "", item, path, dropped);
      }
      return;
    }
    for (const [event, groups] of Object.entries(events)) this.readEvent(event, groups, [...at, event]);
  }

  private readEvent(event: string, groups: unknown, at: JsonPath): void {
    if (!isEventName(event)) {
      const isFatal = mayHoldGuard(groups, { groups: !isList(groups) });
      if (
        isFields(groups) &&
        (Object.keys(groups).some(isEventName) || (isFatal && !looksLikeGroup(groups)))
      ) {
        this.collectStrays(event, groups, at, this.note(misplaced(at), isFatal));
      } else {
        const unknown = flaw(
          "unknown-event",
          at,
          `${code(event)} is not an event.${didYouMean(event, EVENT_NAMES)}`,
        );
        // Text under such a key is how people write comments in JSON.
        if (typeof groups !== "string") this.collect(event, groups, at, this.note(unknown, isFatal));
      }
    } else if (!isList(groups)) {
      const isFatal = (GUARD_EVENTS.has(event) && groups !== null) || mayHoldGuard(groups, { groups: false });
      this.collect(event, groups, at, this.note(misshapen(at, code(event), "a list", groups), isFatal));
    } else {
      groups.forEach((group, index) => this.readGroup(event, group, [...at, index]));
    }
  }

  private readGroup(event: string, item: unknown, at: JsonPath): void {
    const holdsGuard = mayHoldGuard(item, { groups: false });
    const wrong = holdsGuard ? misplaced(at) : groupFlaw(item, at);
    if (wrong || !isFields(item)) {
      if (wrong) this.collect(event, item, at, this.note(wrong, holdsGuard || GUARD_EVENTS.has(event)));
      return;
    }
    const { hooks, ...group } = item;
    for (const [handler, jsonPath] of itemsOf(hooks, [...at, "hooks"])) {
      const dropped = handlerFlaw(handler, jsonPath);
      if (dropped) this.note(dropped, GUARD_EVENTS.has(event));
      if (isFields(handler)) this.found.push({ event, group, handler, jsonPath, dropped });
    }
  }

  /** Lists whatever looks like a handler in something that Claude Code leaves out. */
  private collect(event: string, groups: unknown, at: JsonPath, dropped: Flaw): void {
    for (const [item, path] of itemsOf(groups, at)) {
      if (isList(item)) this.collect(event, item, path, dropped);
      if (!isFields(item)) continue;
      const { hooks, ...group } = item;
      const { matcher, ...handler } = item;
      if (hooks !== undefined) {
        for (const [inner, jsonPath] of itemsOf(hooks, [...path, "hooks"])) {
          if (isFields(inner)) this.found.push({ event, group, handler: inner, jsonPath, dropped });
        }
      } else if (looksLikeHandler(item)) {
        this.found.push({
          event,
          group: matcher === undefined ? {} : { matcher },
          handler,
          jsonPath: path,
          dropped,
        });
      }
    }
  }

  private collectStrays(key: string, value: unknown, at: JsonPath, dropped: Flaw): void {
    if (isEventName(key)) this.collect(key, value, at, dropped);
    else if (isFields(value) && at.length <= 3) {
      for (const [inner, member] of Object.entries(value))
        this.collectStrays(inner, member, [...at, inner], dropped);
    }
  }
}

function groupFlaw(item: unknown, at: JsonPath): Flaw | undefined {
  if (!isFields(item))
    return misshapen(at, "Each item in an event's list", "an object with a `hooks` list", item);
  if (item.hooks === undefined) {
    return looksLikeHandler(item)
      ? flaw(
          "missing-hooks-array",
          at,
          'The hook stands directly in the event\'s list. It belongs inside `{ "hooks": [ … ] }`.',
        )
      : flaw("wrong-shape", at, "This group has no `hooks` list.");
  }
  if (!isList(item.hooks)) return misshapen([...at, "hooks"], "A group's `hooks`", "a list", item.hooks);
  if (item.matcher === undefined || typeof item.matcher === "string") return undefined;
  const message = `\`matcher\` must be text, such as \`"Edit|Write"\`, and it is ${KINDS[kindOf(item.matcher)]}.`;
  return flaw("bad-matcher", [...at, "matcher"], message);
}
