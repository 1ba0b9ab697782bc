import type { Problem } from "@/lib/problem";
import { garbledText } from "@/server/garbled";
import { code, codeList, nearest } from "@/server/wording";
import type { HookFolder } from "../discovery/folder";
import { asRecord, type Written } from "../hook-md/manifest";
import type { DelimiterFault } from "../hook-md/split";
import { misplacedEvents, straysIn } from "../hook-md/strays";
import { eventsFix, inManifest, type HookCheck, type HookSubject } from "./check";

const EXAMPLE = '`metadata: { "openclaw": { "events": ["command:new"] } }`';
const SECTION_KEYS = [
  "events",
  "requires",
  "os",
  "always",
  "hookKey",
  "export",
  "emoji",
  "homepage",
  "install",
];
const REQUIRES_KEYS = ["bins", "anyBins", "env", "config"];

const DELIMITER_FAULTS: Record<DelimiterFault, string> = {
  absent: `\`HOOK.md\` has no frontmatter. Begin it with ${EXAMPLE} between two \`---\` lines`,
  late: "The frontmatter of `HOOK.md` does not start on the first line. Remove the blank lines or text above the opening `---`",
  tagged: "The frontmatter of `HOOK.md` does not open with a bare `---`. Remove all else from the first line",
  unclosed:
    "The frontmatter of `HOOK.md` is never closed. End it with a line that has `---` and nothing more",
  "byte-order-mark":
    "`HOOK.md` begins with a byte order mark, which hides its frontmatter from this release. Save it as UTF-8 without one",
  "not-utf8": "`HOOK.md` is not UTF-8 text, so its frontmatter cannot be read. Save it as UTF-8",
};

const TOO_LONG: Problem = {
  code: "frontmatter-too-long",
  severity: "warning",
  summary: "Its frontmatter is too long to check",
  message:
    "The frontmatter of `HOOK.md` is over 32 KiB, which Hookscope does not read, so its name, events and requirements are unknown. Move the text below the closing `---`.",
};

type Cause = Pick<Problem, "code" | "summary" | "message"> & { line?: number };

function unreadable({ delimiterFault, yamlFault, metadataFault, overruled, fields }: Written): Cause | null {
  const cause = (message: string, line?: number) => ({
    code: "frontmatter-unreadable",
    summary: "OpenClaw cannot read its frontmatter",
    message,
    line,
  });
  if (delimiterFault) return cause(DELIMITER_FAULTS[delimiterFault.fault], delimiterFault.line);
  if (metadataFault && /[“”‘’]/.test(fields.get("metadata") ?? "")) {
    return cause("The frontmatter's `metadata` has curly quotes. Replace them with straight ones");
  }
  if (yamlFault && (metadataFault || !fields.has("metadata"))) {
    return cause(
      `The frontmatter of \`HOOK.md\` is not valid YAML (${yamlFault.reason}), which loses its \`metadata\`. Correct line ${yamlFault.line}; indent with spaces, and quote a value that has a colon`,
      yamlFault.line,
    );
  }
  if (metadataFault && overruled.has("metadata")) {
    return cause(
      `OpenClaw reads the frontmatter's \`metadata:\` line alone, as JSON5, and fails (${metadataFault}). Start the value on the next line, or keep it on one line with quoted words and no \`#\` comment`,
    );
  }
  if (metadataFault)
    return cause(
      `The frontmatter's \`metadata\` is not valid JSON5 (${metadataFault}). Write it as ${EXAMPLE}`,
    );
  return null;
}

function misplaced(written: Written): Cause | null {
  const [stray] = straysIn(written);
  if (!stray) return null;
  const move = "Move them to `metadata.openclaw.events`";
  const [top, owner, below] = stray.path;
  if (top !== "metadata" || below === undefined || owner === written.section?.key) {
    const message = `In \`HOOK.md\` the events are in ${top === stray.path.join() ? "the top-level key " : ""}${code(stray.path.join("."))}, which OpenClaw does not read. ${move}`;
    return { code: "events-misplaced", summary: "`events` is in the wrong place", message };
  }
  const section = code(`metadata.${owner ?? ""}`);
  const reason =
    owner === "clawdbot" && written.section
      ? "a legacy key that is ignored once `metadata.openclaw` exists"
      : "a key that OpenClaw does not read";
  const message = `In \`HOOK.md\` the events stand under ${section}, ${reason}. ${move}`;
  return { code: "metadata-key", summary: `${section} is not read`, message };
}

function whyNoEvents(hook: HookSubject): Problem {
  const { folder } = hook;
  const { written } = folder.manifest;
  const given = written.section?.values.events;
  const isWrongType = given != null && typeof given !== "string" && !Array.isArray(given);
  const { line, ...cause } = unreadable(written) ??
    misplaced(written) ?? {
      code: "no-events",
      summary: "It names no events",
      message: isWrongType
        ? '`metadata.openclaw.events` in `HOOK.md` is not a list. Write it as `["command:new"]`'
        : `\`HOOK.md\` names nothing under \`metadata.openclaw.events\`. Add an event, as in ${EXAMPLE}`,
    };
  return {
    ...cause,
    severity: "error",
    breaksReload: true,
    fix: unreadable(written) ? undefined : eventsFix(hook, "Move the events", misplacedEvents(written)),
    message: `This hook has no events, so it never loads. ${cause.message}.`,
    place: line ? { file: folder.manifestFile, line } : inManifest(folder, "events", ""),
  };
}

/** Keys that are clearly meant for OpenClaw, in places where it does not read them. */
function ignoredKeys(folder: HookFolder): Problem[] {
  const { fields, metadata, section } = folder.manifest.written;
  const inSection = section?.values ?? {};
  const requires = asRecord(inSection.requires) ?? {};
  const isList =
    typeof inSection.requires === "string" ||
    (Array.isArray(inSection.requires) && inSection.requires.length > 0);
  const ignored = (key: string, fix: string, under?: string): Problem => ({
    code: "key-ignored",
    severity: "warning",
    summary: `${code(key)} has no effect`,
    message: `OpenClaw ignores ${code(key)} in \`HOOK.md\`. ${fix}.`,
    place: inManifest(folder, key.split(".").at(-1) ?? key, under),
  });
  const strayed = ["requires", "os", "always", "hookKey", "export"].filter((key) => !(key in inSection));
  const moveIn = (key: string) => `Move it to ${code(`metadata.openclaw.${key}`)}`;

  return [
    ...(fields.get("enabled") === "false"
      ? [ignored("enabled", "To turn the hook off, use its switch", "enabled")]
      : []),
    ...strayed.filter((key) => fields.has(key)).map((key) => ignored(key, moveIn(key), key)),
    ...strayed.filter((key) => key in metadata).map((key) => ignored(`metadata.${key}`, moveIn(key))),
    ...Object.keys(inSection).flatMap((key) => {
      if (SECTION_KEYS.includes(key)) return [];
      const meant = REQUIRES_KEYS.includes(key) ? `requires.${key}` : nearest(key, SECTION_KEYS);
      return meant && !(meant in inSection) ? [ignored(`metadata.openclaw.${key}`, moveIn(meant))] : [];
    }),
    ...(isList ? [ignored("requires", `Say what kind each is, under ${codeList(REQUIRES_KEYS, "or")}`)] : []),
    ...(isList ? [] : Object.keys(requires))
      .filter((key) => !REQUIRES_KEYS.includes(key))
      .map((key) =>
        ignored(
          `requires.${key}`,
          key === "os" ? moveIn(key) : `It knows only ${codeList(REQUIRES_KEYS)} there`,
        ),
      ),
  ];
}

export const checkMetadata: HookCheck = (hook, { rules }) => {
  const { folder } = hook;
  const { events, written } = folder.manifest;
  if (folder.inCode) return [];
  if (written.tooLong) return [{ ...TOO_LONG, place: { file: folder.manifestFile } }];
  if (events.length === 0) return [whyNoEvents(hook)];
  // Only a reload is strict about YAML.
  if (!written.yamlFault || !rules.reloadsHooks) return ignoredKeys(folder);

  const { reason, line } = written.yamlFault;
  const invalid: Problem = {
    code: "frontmatter-invalid",
    breaksReload: true,
    severity: "warning",
    summary: "Its frontmatter is not valid YAML",
    message: `The frontmatter of \`HOOK.md\` is not valid YAML (${reason}). The gateway forgives that at start-up, but not on a reload. Correct line ${line}.`,
    place: { file: folder.manifestFile, line },
  };
  return [invalid, ...ignoredKeys(folder)];
};

export const checkEncoding: HookCheck = ({ folder }, { host }) =>
  garbledText(host, folder.manifestFile, folder.manifest.written.block);
