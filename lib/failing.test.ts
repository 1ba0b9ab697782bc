import { expect, test } from "vitest";
import { trackFailing } from "./failing";

/** `runs` has an `x` for each run that threw, oldest first. */
const hook = (runs, id = "a") => ({
  id,
  problems: runs.endsWith("x") ? [{ code: "failing" }] : [],
  runs: runs ? { spark: [...runs].map((run) => ({ failed: run === "x" })) } : null,
});

/** The ids that each report in turn announces. */
function newsOf(...reports) {
  let known = null;
  return reports.map((hooks) => {
    const next = trackFailing(known, hooks);
    known = next.known;
    return next.started.map(({ id }) => id).join();
  });
}

test("a failure is news once, and not if it was there from the start", () => {
  const old = hook("x", "old");
  expect(newsOf([old, hook(".")], [old, hook(".x")], [old, hook(".xx")])).toEqual(["", "a", ""]);
});

test("a hook that fails now and then is news again only after five clean runs", () => {
  const reports = ["", "x", "x....", "x....x", "x.....", "x.....x"].map((runs) => [hook(runs)]);
  expect(newsOf(...reports)).toEqual(["", "a", "", "", "", "a"]);
});

test("clearing the history mends a hook, and dropping out of the report does not", () => {
  expect(newsOf([hook("x")], [], [hook("x")], [hook("")], [hook("x")])).toEqual(["", "", "", "", "a"]);
});
