import { expect, test } from "vitest";
import { withTarget } from "./target-url";

test.each([
  ["/hooks?q=a+b", null, "/hooks?q=a+b"],
  ["/settings#parked", "claude-code", "/settings?target=claude-code#parked"],
  ["/timeline?hook=a&hook=b", "claude-code", "/timeline?hook=a&hook=b&target=claude-code"],
  ["http://127.0.0.1:4665/hooks/a%2Fb?target=old", "new", "/hooks/a%2Fb?target=new"],
])("%s for the target %s", (href, target, expected) => {
  expect(withTarget(href, target)).toBe(expected);
});

test("a project's path comes back whole", () => {
  const key = "claude-code:/home/민수/R&D #2 + 100%";
  expect(new URL(withTarget("/hooks", key), "http://localhost").searchParams.get("target")).toBe(key);
});
