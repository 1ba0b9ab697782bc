import { expect, test } from "vitest";
import { parseAllowedHosts } from "./allowed-hosts";
import { createGuard } from "./guard";

const guard = createGuard("key", parseAllowedHosts(["Hooks.test", "a.test:8443, b.test:443", undefined]));
const ask = (headers, url = "/hooks") => guard({ headers, url, socket: { localPort: 4665 } });
const HTTPS = { host: "hooks.test", "x-forwarded-proto": "https" };
const cookie = ask(HTTPS, "/?token=key").cookie.split(";")[0];

test("a sign-in behind HTTPS stays there, with a cookie that goes nowhere else", () => {
  expect(ask(HTTPS, "//other.test/?q=x&token=key")).toEqual({
    kind: "sign-in",
    location: "//hooks.test//other.test/?q=x",
    cookie: expect.stringContaining("HttpOnly; Secure; SameSite=Strict"),
  });
  expect(ask({ ...HTTPS, host: "127.0.0.1:4665" }, "/?token=key").cookie).not.toContain("Secure");
  expect(ask(HTTPS)).toMatchObject({ status: 401 });
});

test.each([
  { ...HTTPS, origin: "https://hooks.test" },
  { host: "hooks.test", origin: "https://hooks.test" },
  { host: "hooks.test:8080", origin: "http://hooks.test:8080" },
  { host: "a.test:8443" },
  { host: "b.test" },
  { host: "localhost:4665", origin: "http://localhost:4665" },
])("admits %j", (headers) => {
  expect(ask({ cookie, ...headers })).toEqual({ kind: "admitted" });
});

test.each([
  { host: "other.test", "x-forwarded-host": "hooks.test" },
  { host: "sub.hooks.test" },
  { host: "hooks.test.other.test" },
  { host: "a.test:9443" },
  { ...HTTPS, origin: "http://hooks.test" },
  { ...HTTPS, origin: "https://hooks.test:8443" },
  { ...HTTPS, origin: "https://b.test" },
  { ...HTTPS, "sec-fetch-site": "same-site", "sec-fetch-mode": "cors" },
  { host: "localhost:4665", origin: "https://hooks.test" },
])("refuses %j", (headers) => {
  expect(ask({ cookie, ...headers })).toMatchObject({ status: 403 });
});

test.each(["https://hooks.test", "*.test", "hooks.test/path"])("%s is no host name", (name) => {
  expect(() => parseAllowedHosts([name])).toThrow(`\`${name}\` cannot be an allowed host.`);
});
