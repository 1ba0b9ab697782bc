import { afterAll, describe, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles, layOut, layOutCase } from "@/e2e/support/layout";
import { OLDER_RELEASES } from "@/e2e/support/programs";
import { answerFor, inBrief, RELEASE_CASES } from "@/e2e/support/release-cases";
import { JUDGED_OTHERWISE, recordedAnswers, standInRelease } from "@/e2e/support/stand-in-release";
import { intent } from "@/lib/intent";
import { openDesk } from "../changes";
import { unlessBroken } from "../config/error";
import { mapEvents } from "../event-map";
import { explainConnectError } from "../gateway/connect-errors";
import { LoadHistory } from "../gateway/load-history";
import { offlineView } from "../gateway/offline";
import { readInstall } from "../install";
import { refuseUnknownKeys } from "../intents/planner";
import { describeHook } from "../report";
import { survey } from "../survey";
import { rulesOf } from "./rules";

afterAll(removeHomes);

const [JULY, APRIL] = OLDER_RELEASES;
const under = (version, layout) => layOut({ ...layout, env: standInRelease(version) });
const NO_EVIDENCE = { gateway: null, held: null, recorder: null, history: null, lastRuns: null };

// The answers were recorded on Linux, and some cases name it in `os`.
describe.runIf(process.platform === "linux").each(OLDER_RELEASES)("the answers of the real %s", (release) => {
  const [answers, env] = [recordedAnswers(release), standInRelease(release)];
  test.each(RELEASE_CASES)("$id", async (layout) => {
    const { home, host } = layOutCase({ ...layout, env: { ...env, ...layout.env } });
    const install = await readInstall(host).catch(unlessBroken);
    expect(inBrief(install ? answerFor(install) : "invalid", home)).toEqual(answers[layout.id]);
  });
});

test.each([
  ["2025.12.1", APRIL],
  ["2026.4.2-beta.1", APRIL],
  ["2026.6.20", JULY],
  ["2026.8.28", "2026.9.6"],
  ["2027.1.1", "2026.9.6"],
  ["dev", "2026.9.6"],
])("%s takes the rules of %s", (version, nearest) => {
  expect(rulesOf(version).release).toBe(nearest);
});

test("the package outranks the gateway, and that the stamp; an untested release is called so", async () => {
  const { host } = layOut({ config: { meta: { lastTouchedVersion: APRIL } } });
  const running = { ...host, runningVersion: () => "2026.7.1" };
  const packaged = { ...running, env: { ...host.env, ...standInRelease(JULY) } };
  const said = async (it) =>
    survey(await readInstall(it), null).problems.find(({ code }) => /^release/.test(code));

  expect((await said(host)).message).toMatch(/2026\.4\.2, going by the config's `meta/);
  expect(await said(running)).toMatchObject({
    code: "release-untested",
    message: expect.stringMatching(/2026\.7\.1, going by the running gateway.*2026\.7\.35/),
  });
  expect((await said(packaged)).message).toMatch(/2026\.7\.35, going by the installed package/);
});

test("one install gets other verdicts from another release", async () => {
  async function verdicts({ host }) {
    const install = await readInstall(host);
    const { hooks } = survey(install, null);
    const find = (name) => hooks.find(({ id }) => id === name);
    return ["named", "unnamed", "on-idle"].map(
      (name) => describeHook(find(name), install, NO_EVIDENCE).verdict,
    );
  }
  expect(await verdicts(layOut(JUDGED_OTHERWISE))).toEqual(["will-load", "off", "will-load"]);
  expect(await verdicts(under(JULY, JUDGED_OTHERWISE))).toEqual(["will-load", "will-load", "never-fires"]);
});

test("the event map has only what the release emits", () => {
  const names = (version) => mapEvents({ hooks: [] }, [], rulesOf(version)).events.map(({ name }) => name);
  expect(
    names(null)
      .filter((name) => !names(APRIL).includes(name))
      .sort(),
  ).toEqual(["gateway:pre-restart", "gateway:shutdown", "session:auto-reset"]);
});

describe("a plan", () => {
  const files = { ...hookFiles(".openclaw/hooks/a"), ...hookFiles(".openclaw/hooks/b") };
  const turnOn = { kind: "switch", ids: ["a"], on: true };
  const off = { hooks: { internal: { enabled: false } } };
  const preview = ({ home, host }, asked) =>
    openDesk(host, `${home}/data`, () => null).preview(intent.parse(asked));

  test.each(OLDER_RELEASES)(
    "for %s starts no other hook with the master switch, and needs a restart",
    async (release) => {
      const install = under(release, { files, config: off });
      expect(await preview(install, turnOn)).toMatchObject({ starts: ["a"], others: [], restart: "needed" });
    },
  );

  test.each([
    [JULY, "restart", turnOn, "automatic"],
    [JULY, "hybrid", { kind: "recorder", installed: true }, "automatic"],
    [JULY, "hot", { kind: "recorder", installed: true }, "needed"],
  ])("for %s in reload mode %s: %o is %s", async (release, mode, asked, restart) => {
    const install = under(release, { files, config: { ...off, plugins: {}, gateway: { reload: { mode } } } });
    expect(await preview(install, asked)).toMatchObject({ restart });
  });

  test("that adds the first `plugins` section restarts only the release that restarts for any plugin", async () => {
    const restartIn = async (release) =>
      (await preview(under(release, { config: {} }), { kind: "recorder", installed: true })).restart;
    expect([await restartIn(JULY), await restartIn(APRIL)]).toEqual(["none", "automatic"]);
  });

  test("is refused if it adds a key that the release rejects, even an untested release", async () => {
    const { host, configFile } = under("2026.4.5", { config: {} });
    const before = await readInstall(host);
    const text = "{plugins: {entries: {p: {hooks: {allowConversationAccess: true}}}}}";
    const after = await readInstall({ ...host, drafts: new Map([[configFile, text]]) });
    expect(() => refuseUnknownKeys(before, after)).toThrow(/rejects the key `plugins.entries.p.hooks.allow/);
    expect(() => refuseUnknownKeys(after, after)).not.toThrow();
  });
});

test("a gateway that lists no hooks is known by its config file", async () => {
  const { host, configFile } = under(JULY, { config: {} });
  const install = await readInstall(host);
  const connected = {
    ...offlineView({ state: "connecting" }),
    connection: { state: "connected", version: JULY },
  };
  expect(survey(install, { ...connected, configFile }).heardGateway).toBe(true);
  const stranger = survey(install, { ...connected, configFile: "/elsewhere/openclaw.json" });
  expect(stranger.heardGateway).toBe(false);
  expect(stranger.problems.map(({ code }) => code)).toContain("other-gateway");
});

test("an applied change to hooks is no load where only a start loads them", () => {
  const history = new LoadHistory(0, rulesOf(JULY));
  history.add({ kind: "reload-applied", time: 1, paths: ["hooks.internal.entries.a"] });
  expect(history.lastLoad).toBeNull();
});

test("a gateway of another protocol is called that", () => {
  const refusal = Object.assign(new Error("protocol mismatch"), { details: { expectedProtocol: 3 } });
  expect(explainConnectError(refusal, { url: "ws://127.0.0.1:1" })).toMatchObject({
    cause: "protocol",
    reason: expect.stringContaining("is running, but speaks protocol 3"),
  });
});
