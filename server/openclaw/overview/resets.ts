import { channelName } from "@/lib/event-text";
import type { Fact, ResetEvent, SessionRules } from "@/lib/gateway";
import { code, codeList, counted } from "@/server/wording";
import type { Rules } from "../releases/rules";
import type { ResetPolicy, ShownSettings } from "./settings";

type Session = NonNullable<ShownSettings["session"]>;

const DEFAULT_HOUR = 4;
const COMMANDS = ["/new", "/reset"];

const TYPES = new Map([
  ["direct", "DMs"],
  ["dm", "DMs"],
  ["group", "Groups"],
  ["thread", "Threads"],
]);

const DM_SCOPES = new Map([
  ["main", "All DMs to an agent share one session, so one person's reset is everyone's"],
  ["per-peer", "One session for each person, across channels"],
  ["per-channel-peer", "One session for each person on each channel"],
  ["per-account-channel-peer", "One session for each person on each account of a channel"],
]);

function dmScopeOf({ scope, dmScope = "main" }: Session): Fact {
  if (scope === "global") return { label: "DM scope", value: "global", note: "Chats share one session" };
  return { label: "DM scope", value: dmScope, note: DM_SCOPES.get(dmScope) };
}

/** Null for never. A policy that names no mode is daily. */
function whenOf({ mode = "daily", atHour = DEFAULT_HOUR, idleMinutes = 0 }: ResetPolicy): string | null {
  if (mode === "none") return null;
  const hour = String(Math.min(23, Math.max(0, Math.floor(atHour)))).padStart(2, "0");
  const times = [
    mode === "daily" && `daily at ${hour}:00 on the gateway's clock`,
    idleMinutes >= 1 && `after ${counted(Math.floor(idleMinutes), "idle minute")}`,
  ];
  return times.filter(Boolean).join(", or ") || null;
}

/** A channel's policy stands alone, and comes first. A type's fills its gaps from `session.reset`. */
function expiries(session: Session, { resetsDaily }: Rules): string[] {
  const { reset, resetByType, resetByChannel, idleMinutes } = session;
  const unset =
    idleMinutes === undefined ? { mode: resetsDaily ? "daily" : "none" } : { mode: "idle", idleMinutes };
  const inherited = { ...reset, mode: reset?.mode === "none" ? undefined : reset?.mode };
  const specific = [
    ...Object.entries(resetByChannel ?? {}).map(([id, policy]) => ({ who: channelName(id), policy })),
    ...Object.entries(resetByType ?? {}).map(([type, policy]) => ({
      who: TYPES.get(type) ?? type,
      policy: { ...inherited, ...policy },
    })),
  ];
  const all = [...specific, { who: specific.length > 0 ? "Others" : "All sessions", policy: reset ?? unset }];
  if (all.every(({ policy }) => whenOf(policy) === null)) return [];
  return all.map(({ who, policy }) => `${who}: ${whenOf(policy) ?? "never"}`);
}

function autoReset(session: Session, rules: Rules): ResetEvent {
  const event = "session:auto-reset";
  const cases = expiries(session, rules);
  if (rules.absentEvents.includes(event)) {
    const unseen = cases.length > 0 ? ` Sessions expire without it. ${cases.join(". ")}.` : "";
    return { event, cases: [], note: `This release has no such event.${unseen}` };
  }
  const note =
    cases.length > 0
      ? "It fires when an expired session is next used. Hooks on the two commands do not run then."
      : `Sessions do not expire. ${code("session.reset")} sets a daily or idle limit.`;
  return { event, cases, note };
}

export function describeSessionRules(session: Session, rules: Rules): SessionRules {
  const custom = session.resetTriggers?.filter((it) => !COMMANDS.includes(it.toLowerCase())) ?? [];
  const note = `${codeList(custom, "or")} in ${code("session.resetTriggers")} resets a session without either command's event.`;
  return {
    dmScope: dmScopeOf(session),
    resets: [
      { event: "command:new", cases: ["Someone sends `/new`, or a client asks for a new session"] },
      {
        event: "command:reset",
        cases: ["Someone sends `/reset`, or a client resets a session"],
        ...(custom.length > 0 && { note }),
      },
      autoReset(session, rules),
    ],
  };
}
