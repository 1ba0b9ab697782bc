import type { Command, Option } from "commander";
import { code, didYouMean } from "@/server/wording";
import { plain } from "./terminal";

type Rows = Record<string, string>;

interface Guide {
  /** What follows `hookscope`, and what that does. */
  examples: Rows;
  /** What makes it exit 1, besides a failure. */
  failsIf?: string;
}

const NOT_APPLIED = "the change was declined or refused";

const HELP = "show the help of a command";

const GUIDES: Record<string, Guide> = {
  "": {
    examples: {
      "": "serve the console, and open it",
      "--demo": "look around a sample install",
      "info my-hook": "see why a hook does not run",
      "help events": "read about one command",
    },
  },
  list: { examples: { "list --verbose": "with events and problems", "list --json": "for a script" } },
  info: { examples: { "info my-hook": "by its name, or its id in `list --json`" } },
  check: {
    examples: { "check --offline": "from files alone, as in CI" },
    failsIf: "a hook that is meant to run cannot, the config has an error, or no install is found",
  },
  test: {
    examples: {
      "test my-hook": "on a sample of its event",
      "test my-hook --payload input.json": "with fields of your own",
      "test my-hook --replay 42": "on an event from the history",
    },
    failsIf: "the hook failed or timed out",
  },
  enable: {
    examples: { "enable my-hook": "show the plan, and ask", "enable my-hook --yes": "without asking" },
    failsIf: NOT_APPLIED,
  },
  disable: {
    examples: { "disable my-hook": "show the plan, and ask", "disable my-hook --yes": "without asking" },
    failsIf: NOT_APPLIED,
  },
  delete: { examples: { "delete my-hook --dry-run": "see what would go" }, failsIf: NOT_APPLIED },
  changes: { examples: { "changes --limit 1": "the latest change" } },
  undo: { examples: { undo: "the latest change", "undo 3": "change 3 alone" }, failsIf: NOT_APPLIED },
  events: {
    examples: {
      "events --errors --since 7d": "what failed this week",
      "events --follow --limit 0": "only new events, as they come",
      "events --csv > events.csv": "for a spreadsheet",
    },
  },
  "recorder install": {
    examples: { "recorder install": "show the plan, and ask" },
    failsIf: NOT_APPLIED,
  },
  "recorder uninstall": { examples: { "recorder uninstall": "the history stays" }, failsIf: NOT_APPLIED },
  "recorder status": { examples: { "recorder status --json": "`state` is `recording` if all is well" } },
  help: { examples: { "help recorder install": "the same as `recorder install --help`" } },
  gateway: { examples: { "gateway --profile work": "that of another profile" } },
  new: {
    examples: {
      "new greet --event command:new": "a blank hook",
      "new audit --template audit-log --enable": "from a template, turned on",
    },
    failsIf: NOT_APPLIED,
  },
  copy: { examples: { "copy session-memory": "make a bundled hook your own" }, failsIf: NOT_APPLIED },
  "pack list": { examples: { "pack list": "each with its id" } },
  "pack install": {
    examples: { "pack install ./my-hooks": "from a folder", "pack install @acme/hooks@1.2.0": "from npm" },
    failsIf: NOT_APPLIED,
  },
  "pack update": { examples: { "pack update hooks --dry-run": "see the new version" }, failsIf: NOT_APPLIED },
  "pack remove": { examples: { "pack remove hooks": "by its id in `pack list`" }, failsIf: NOT_APPLIED },
  "remote list": { examples: { "remote list": "each with its URL" } },
  "remote add": { examples: { "remote add lab wss://lab.example.com --token-file ./token": "" } },
  "remote remove": { examples: { "remote remove lab": "its history stays" } },
};

const VARIABLES: Rows = {
  HOOKSCOPE_HOME: "the data folder (default: ~/.hookscope)",
  HOOKSCOPE_TOKEN: "a fixed sign-in token",
  HOOKSCOPE_ALLOWED_HOSTS: "names for --allowed-host, separated by commas",
  "OTEL_*": "export events as traces",
};

/** Each is listed only where its program's own flag is. */
const VARIABLES_BY_FLAG: Record<string, Rows> = {
  profile: {
    HOOKSCOPE_OPENCLAW: "OpenClaw's package folder, if it is not on PATH",
    "OPENCLAW_*": "as OpenClaw reads them, such as OPENCLAW_STATE_DIR",
  },
  project: { CLAUDE_CONFIG_DIR: "as Claude Code reads it" },
};

const NOT_FOR_COMMANDS = ["version", "port", "allowed-host", "no-open"];

const pathOf = (command: Command): string =>
  command.parent ? `${pathOf(command.parent)} ${command.name()}`.trim() : "";

function section(title: string, rows: [string, string][]): string {
  const width = Math.max(...rows.map(([term, text]) => (text ? term.length : 0)));
  return `\n${title}:\n${rows.map(([term, text]) => `  ${term.padEnd(width)}  ${text}`.trimEnd()).join("\n")}`;
}

function epilogue(command: Command): string {
  const own = GUIDES[pathOf(command)];
  const guides = own ? [own] : command.commands.flatMap((child) => GUIDES[pathOf(child)] ?? []);
  const examples = guides.flatMap((guide) => Object.entries(guide.examples));
  const flags = command.parent ? [] : command.createHelp().visibleOptions(command);
  const variables = [VARIABLES, ...flags.map((flag) => VARIABLES_BY_FLAG[flag.name()] ?? {})];
  return [
    section(
      "Examples",
      examples.map(([words, effect]) => [`hookscope ${words}`, effect && `# ${effect}`]),
    ),
    ...(command.parent
      ? []
      : [
          section(
            "Variables",
            variables.flatMap((rows) => Object.entries(rows)),
          ),
        ]),
    section("Exit codes", [
      ["0", "success"],
      ["1", "a failure, with its cause on stderr"],
      ...(own?.failsIf ? [["", `or ${own.failsIf}`] satisfies [string, string]] : []),
    ]),
  ].join("\n");
}

/** Adds examples, variables and exit codes to each command's help. Call it once all commands are there. */
export function completeHelp(cli: Command): void {
  // Commander's own reads one word, and answers a mistyped one with the whole help and no reason.
  cli
    .command("help [command...]")
    .description(HELP)
    .action((words: string[]) => words.reduce(commandBelow, cli).help());
  cli.addHelpText("afterAll", ({ command }) => epilogue(command));
  cli.commands.forEach(tailor);
}

function commandBelow(parent: Command, name: string): Command {
  // The words after a command that has none below it are its arguments.
  if (parent.commands.length === 0) return parent;
  return (
    parent.commands.find((child) => child.name() === name) ?? parent.error(plain(noSuchCommand(parent, name)))
  );
}

function tailor(command: Command): void {
  if (command.commands.length > 0) command.helpCommand("help [command]", HELP);
  const shared = command.createHelp();
  const applies = (option: Option) => !NOT_FOR_COMMANDS.includes(option.name());
  command
    .configureHelp({
      ...command.configureHelp(),
      visibleGlobalOptions: () => shared.visibleGlobalOptions(command).filter(applies),
    })
    .showHelpAfterError(`Run \`hookscope ${pathOf(command)} --help\` for its options and examples.`);
  command.commands.forEach(tailor);
}

export function noSuchCommand(cli: Command, typed: string): string {
  const isFlag = cli.options.some(({ long, hidden }) => !hidden && long === `--${typed}`);
  const names = cli.commands.map((command) => command.name());
  const letters = (word: string) => word.split("").sort().join("");
  // In a word as short as `list`, two swapped letters are too many edits to count as near.
  const unswapped = names.find((name) => letters(name) === letters(typed)) ?? typed;
  const hint = isFlag ? ` Did you mean ${code(`--${typed}`)}?` : didYouMean(unswapped, names);
  return `There is no command ${code(typed)}.${hint}`;
}
