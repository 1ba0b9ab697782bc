import { setTimeout } from "node:timers/promises";
import type { Fired, FirePlan } from "@/lib/fire";
import { refuse } from "@/server/errors";
import type { Timeline } from "@/server/timeline/timeline";
import type { OpenClawTarget } from "../target";
import { streamSighting } from "../timeline/sightings";
import type { Reach } from "./control";
import { isReset, planFiring } from "./fire-plan";
import { deleteScratch, performOnScratch, scratchKey } from "./fire-scratch";

/** The recorder's line has to be written, noticed and stored. */
const ROW_LIMIT_MS = 10_000;
const ROW_POLL_MS = 50;

const UNSEEN = "Only the recorder sees this event, so the timeline has no row for it.";
const UNREPORTED = "The gateway did as it was asked, but the recorder has not reported the event.";
const LEFT_BEHIND = "The scratch session could not be deleted. It goes when the gateway next restarts.";

export interface FireRequest {
  event: string;
  agent?: string;
  /** Must be set for an event that costs a model call. */
  allowModelCall?: boolean;
}

/** Causes real events, on a session that exists only for that. */
export interface Firing {
  plan(event: string): FirePlan;
  fire(request: FireRequest): Promise<Fired>;
}

export function createFiring(target: OpenClawTarget, timeline: Timeline, reach: Reach): Firing {
  const plan = (event: string) =>
    planFiring(event, {
      status: target.status(),
      hearsGateway: target.hearsGateway(),
      hooksOn: (event) => (target.install ? target.runOrder(event).hooks : []),
    });

  /** The stream tells of no incognito session's reset, but the gateway's answer is the same proof. */
  function recordReset(event: string, sessionKey: string) {
    const install = { expectedHooks: target.expectedHooks.bind(target), mask: (text: string) => text };
    const sighting = streamSighting(install, { time: Date.now(), event, sessionKey });
    return timeline.record({ ...sighting, source: "Hookscope" });
  }

  async function fire({ event, agent, allowModelCall }: FireRequest): Promise<Fired> {
    const planned = plan(event);
    if (!planned.fireable) refuse(planned.why);
    if (planned.obstacle) refuse(planned.obstacle);
    if (planned.callsModel && !allowModelCall) refuse("It costs a model call, which was not agreed to.");

    const survey = target.survey(agent);
    const sessionKey = scratchKey((survey.agent ?? survey.install.roster.agents[0])?.id ?? "main");
    const notes: string[] = [];
    try {
      await performOnScratch(reach, sessionKey, event);
      if (isReset(event)) await recordReset(event, sessionKey);
    } finally {
      if (!(await deleteScratch(reach, sessionKey))) notes.push(LEFT_BEHIND);
    }

    const rowId = planned.isSeen ? await awaitRow(timeline, event, sessionKey) : null;
    if (rowId === null) notes.unshift(planned.isSeen ? UNREPORTED : UNSEEN);
    return { sessionKey, rowId, notes };
  }

  return { plan, fire };
}

async function awaitRow(timeline: Timeline, event: string, sessionKey: string): Promise<number | null> {
  const deadline = Date.now() + ROW_LIMIT_MS;
  while (Date.now() < deadline) {
    const [row] = (await timeline.page({ events: [event], sessions: [sessionKey], limit: 1 })).events;
    if (row) return row.id;
    await setTimeout(ROW_POLL_MS);
  }
  return null;
}
