import fc from "fast-check";
import JSON5 from "json5";
import { expect, test } from "vitest";
import { runs } from "@/e2e/support/fuzz";
import { MASK } from "@/lib/settings";
import { dotenvFiles } from "./fixtures/dotenv";
import { redact, redactValue } from "./redact";
import { isSecretKey } from "./redact/rules";

const RUNS = runs(1000);
const mask = (text) => text.replaceAll('kn"own', MASK);
const shown = (text, format = "json5", mount = []) =>
  redact(text, { format, mount, mask }).replaceAll(MASK, "*");

test("knows a secret's key", () => {
  const secret =
    "token botToken API_KEY apikey x-api-key privateKey clientSecret db_password webhookUrl Authorization OPENAI_KEY tokens pw pass smtpPw DB_PASS pass2 pin creds";
  const plain =
    "hookKey sessionKey maxTokens reserveTokensFloor tokenLimit tokenizer author bypass keywords paths pinned passive";
  expect(secret.split(" ").filter((key) => !isSecretKey(key))).toEqual([]);
  expect(plain.split(" ").filter(isSecretKey)).toEqual([]);
});

// prettier-ignore
test.each([
  ["{ env: { A: 'x', PIN: 1234, B: '${B}', C: '${C}x' }, n: 1 }", "{ env: { A: '*', PIN: *, B: '${B}', C: '*' }, n: 1 }"],
  ["{ entries: { 'webhook-relay': { to: 'me', token: 'x' } } }", "{ entries: { 'webhook-relay': { to: 'me', token: '*' } } }"],
  ["['https://u:p@h/', 'see https://h/?k=1 now', 'https://h/docs']", "['*', 'see * now', 'https://h/docs']"],
  ["['sk-abcdefghijklmnop', '9f86d081884c7d659a2feaa0c55ad015', 'anthropic/claude-sonnet-4-5-20250929', 'packages/*/AGENTS.md']", "['*', '*', 'anthropic/claude-sonnet-4-5-20250929', 'packages/*/AGENTS.md']"],
  ['{ note: "a kn\\"own one" }', '{ note: "a * one" }'],
  ["{ token: 'a\\\r\nb' }", "{ token: '*\\\r\n' }"],
  ['{\n  // token: "old"\n  // a remark\n  a: 1,\n}', "{\n  // token: *\n  // a remark\n  a: 1,\n}"],
  ["{\n  a: 'x',\n  token 'y\n}", "{\n  a: *\n  *\n}"],
])("%j is shown as %j", (text, expected) => {
  expect(shown(text)).toBe(expected);
});

test.each([
  ['const pass = "hunter2", user = "kim";', 'const pass = "*", user = "kim";'],
  ["login({ pw: 'a\\'b', token: config.token });", "login({ pw: '*', token: config.token });"],
  ['metadata: {"smtpPw":"x"}', 'metadata: {"smtpPw":"*"}'],
  ["  pass: hunter2\r\nname: a", "  pass: *\r\nname: a"],
])("in code and frontmatter, %j is shown as %j", (text, expected) => {
  expect(shown(text, "text")).toBe(expected);
});

test("an included file is judged by where it is mounted", () => {
  expect(shown("{ A: 'x' }", "json5", ["env", "vars"])).toBe("{ A: '*' }");
  expect(shown("{ webhook: { a: 'x' } }", "json5", ["hooks", "internal", "entries"])).toBe(
    "{ webhook: { a: 'x' } }",
  );
});

test("a value is masked by the same rules", () => {
  const value = { headers: { a: ["x"] }, maxTokens: 5, on: true, note: 'kn"own', apiKey: "${KEY}" };
  expect(redactValue(value, ["entries", "webhook-relay"], mask)).toEqual({
    ...value,
    headers: { a: [MASK] },
    note: MASK,
  });
});

test("a .env keeps its names and remarks, and a text all but known secrets", () => {
  expect(shown("# Keys\nexport A='x\ny'\nB=\n# C=old\nPEM=a\nb/c\nZm9vYmE=\n", "dotenv")).toBe(
    "# Keys\nexport A=*\n*\nB=\n# C=*\nPEM=*\n*\n*\n",
  );
  expect(shown('name: a\nkn"own', "text")).toBe("name: a\n*");
});

const expectHidden = (text, format) => {
  const result = shown(text, format);
  expect(result).not.toContain("zq");
  expect(result.match(/\r\n?|\n/g)).toEqual(text.match(/\r\n?|\n/g));
};

test("no planted secret survives in JSON5, whole, commented out or cut short", () => {
  const planted = fc.constantFrom(
    { env: { A: "zq", B: "} zq", C: "zq" } },
    { headers: { "X-Any": "zq zq" } },
    { apiKey: "zq" },
    { secrets: [{ a: "zq" }, "zq"] },
    { entries: { relay: { password: "zq'\"\nzq" } } },
    { url: "postgres://zq:zq@host/db" },
    { url: "https://host/?zq" },
    { args: ["--api-key", "zq", "--token=zq"] },
    { command: "PASSWORD=zq run --secret zq" },
    { args: ["ghp_zq0123456789abcdefzq"] },
  );
  const member = fc
    .tuple(
      planted,
      fc.constantFrom(JSON, JSON5),
      fc.constantFrom(0, 2),
      fc.constantFrom("live", "line", "block"),
    )
    .map(([value, printer, indent, form]) => {
      const source = `x: ${printer.stringify(value, null, indent)},`;
      return { live: source, line: `${source.replace(/^/gm, "// ")}\n`, block: `/* ${source} */` }[form];
    });
  const property = fc.property(
    fc.array(member),
    fc.constantFrom("", "\n"),
    fc.constantFrom("\n", "\r\n"),
    fc.nat(),
    (members, gap, end, cut) => {
      const text = `\uFEFF{${members.join(gap)}}`.replaceAll("\n", end);
      expectHidden(text, "json5");
      expectHidden(text.slice(0, cut % text.length), "json5");
    },
  );
  fc.assert(property, RUNS);
});

test("no planted secret survives in a .env", () => {
  fc.assert(
    fc.property(dotenvFiles("zq"), (text) => expectHidden(text, "dotenv")),
    RUNS,
  );
});
