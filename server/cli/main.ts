import { Command, InvalidArgumentError, Option } from "commander";
import { TEMPLATE_IDS } from "@/lib/templates";
import { version } from "@/package.json";
import { errnoOf, Failure } from "@/server/errors";
import { didYouMean } from "@/server/wording";
import { moment, repeated } from "./event-options";
import { plain, printJson } from "./terminal";

// Each command is imported when it is run, so that none pays for another's libraries.

function wholeNumber(min: number, max: number) {
  return (given: string) => {
    if (/^\d+$/.test(given) && Number(given) >= min && Number(given) <= max) return Number(given);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** In milliseconds. The unit is required, since tools disagree on what a bare number means. */
function timeLimit(given: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)(ms|s)$/.exec(given) ?? [];
  const ms = Math.round(Number(amount) * (unit === "s" ? 1000 : 1));
  if (ms >= 100 && ms <= 120_000) return ms;
  throw new InvalidArgumentError("Write it with its unit, such as 5s or 500ms, from 100ms to 120s.");
}

const program = new Command("hookscope")
  .description("Tells the truth about OpenClaw's hooks. With no command, it serves the console.")
  .version(version)
  .addOption(new Option("--runtime <name>", "the program whose hooks to read").choices(["openclaw"]))
  .option("--profile <name>", "the OpenClaw profile to read")
  .option("--offline", "read files alone, and ask no gateway")
  .option("--demo", "use a throwaway install with sample hooks")
  .option("--read-only", "refuse every change")
  .option("--port <number>", "the console's port on 127.0.0.1", wholeNumber(0, 65535), 4665)
  .option("--no-open", "do not open the console in a browser")
  .addOption(new Option("--dev").hideHelp())
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError("Run `hookscope --help` for the commands and options.")
  .argument("[command]")
  .usage("[options] [command]")
  .action(async (unknown: string | undefined) => {
    if (unknown === undefined) return (await import("./serve")).serve(program.opts());
    const names = program.commands.map((command) => command.name());
    program.error(plain(`There is no command \`${unknown}\`.${didYouMean(unknown, names)}`));
  });

function hookCommand(usage: string, description: string): Command {
  return program
    .command(usage)
    .description(description)
    .option("--agent <id>", "the agent whose workspace to read")
    .option("--json", "print JSON");
}

hookCommand("list", "list every hook with its verdict")
  .option("--eligible", "only the hooks that OpenClaw calls ready")
  .option("-v, --verbose", "also each hook's events and problems")
  .action(async (_, command: Command) => (await import("./list")).list(command.optsWithGlobals()));

hookCommand("info <name>", "show one hook's ladder and problems").action(
  async (name: string, _, command: Command) => (await import("./info")).info(name, command.optsWithGlobals()),
);

hookCommand("check", "exit 1 if a hook that is meant to run cannot").action(async (_, command: Command) =>
  (await import("./check")).check(command.optsWithGlobals()),
);

hookCommand("test <name>", "run one hook's handler for a sample event, with its real side effects")
  .option("--event <name>", "such as command:new; needed if the hook listens to several")
  .option("--payload <file>", "JSON whose fields replace the sample's, or - for standard input")
  .option("--input <name>", "start from a saved input")
  .addOption(
    new Option("--replay <id>", "start from a row of `hookscope events --json`")
      .argParser(wholeNumber(1, Number.MAX_SAFE_INTEGER))
      .conflicts("input"),
  )
  .option("--save <name>", "save the input under this name")
  .addOption(
    new Option("--workspace <kind>", "where it works").choices(["scratch", "real"]).default("scratch"),
  )
  .option("--timeout <time>", "such as 30s or 500ms (default: 10s)", timeLimit)
  .action(async (name: string, _, command: Command) =>
    (await import("./test")).test(name, command.optsWithGlobals()),
  );

function withSaveOptions(command: Command): Command {
  return command
    .option("-y, --yes", "do not ask first")
    .option("--dry-run", "show the plan and write nothing")
    .option("--no-wait", "do not wait for the gateway to confirm");
}

const saveCommand = (usage: string, description: string) => withSaveOptions(hookCommand(usage, description));

saveCommand("enable <name>", "turn one hook on, and no other").action(
  async (name: string, _, command: Command) =>
    (await import("./save")).switchHook(name, true, command.optsWithGlobals()),
);

saveCommand("disable <name>", "turn one hook off, and no other").action(
  async (name: string, _, command: Command) =>
    (await import("./save")).switchHook(name, false, command.optsWithGlobals()),
);

saveCommand("new <name>", "create a hook, blank or from a template")
  .addOption(new Option("--template <name>", "what to start from").choices(TEMPLATE_IDS))
  .option(
    "--event <name>",
    "an event or a family to listen to, in place of the template's; repeatable",
    repeated,
  )
  .option("--emoji <emoji>", "its emoji")
  .option("--description <text>", "what it does")
  .option("--workspace", "put it in the workspace instead of the managed folder, as --agent does")
  .option("--enable", "turn it on too")
  .optionsGroup("Requirements (each can be repeated):")
  .option("--bin <name>", "a program on PATH", repeated)
  .option("--env <name>", "a variable that is set", repeated)
  .option("--config <path>", "a config path that is truthy", repeated)
  .option("--os <name>", "a system that it runs on: darwin, linux or win32", repeated)
  .action(async (name: string, _, command: Command) =>
    (await import("./authoring")).createHook(name, command.optsWithGlobals()),
  );

saveCommand("copy <name>", "copy a bundled or plugin hook, to customise it").action(
  async (name: string, _, command: Command) =>
    (await import("./authoring")).copyHook(name, command.optsWithGlobals()),
);

saveCommand("delete <name>", "delete a hook's folder and its entry").action(
  async (name: string, _, command: Command) =>
    (await import("./authoring")).deleteHook(name, command.optsWithGlobals()),
);

hookCommand("changes", "list the changes to hooks, newest first, with their diffs")
  .option("--limit <number>", "how many to print", wholeNumber(0, 10_000_000), 20)
  .action(async (_, command: Command) => (await import("./changes")).changes(command.optsWithGlobals()));

saveCommand("undo", "take back Hookscope's latest change, or any by its number")
  .argument("[change]", "its number in `hookscope changes`", wholeNumber(1, Number.MAX_SAFE_INTEGER))
  .action(async (id: number | undefined, _, command: Command) =>
    (await import("./save")).undo(id, command.optsWithGlobals()),
  );

program
  .command("events")
  .description("print the history of hook events, newest first")
  .option("--limit <number>", "how many to print", wholeNumber(0, 10_000_000), 50)
  .option("-f, --follow", "go on printing events as they happen")
  .option("--json", "print a JSON object on each line")
  .addOption(new Option("--csv", "print CSV").conflicts("json"))
  .optionsGroup("Filters (repeat a flag to allow any of its values):")
  .option("--search <words>", "words that must all be in the event")
  .option("--event <name>", "an event such as command:new, or a family such as command", repeated)
  .option("--hook <name>", "a hook that ran or was due to", repeated)
  .option("--outcome <name>", "how a run ended: ok, error, blocked, timeout, running or expected", repeated)
  .option("--agent <id>", "the session's agent", repeated)
  .option("--channel <name>", "a channel such as telegram", repeated)
  .option("--session <key>", "a whole session key", repeated)
  .option("--errors", "only what failed")
  .option("--since <time>", "from an age such as 15m, or an ISO 8601 date or time", moment)
  .option("--until <time>", "before such a time", moment)
  .action(async (_, command: Command) => (await import("./history")).history(command.optsWithGlobals()));

const recorder = program
  .command("recorder")
  .description("manage the plugin that records every run of a hook");
const recorderCommand = (name: string, description: string) =>
  recorder.command(name).description(description).option("--json", "print JSON");

withSaveOptions(recorderCommand("install", "add the recorder to OpenClaw, or update it"))
  .option("--record-text", "record message text and transcripts too")
  .option("--no-record-text", "record only their length")
  .action(async (_, command: Command) => (await import("./recorder")).install(command.optsWithGlobals()));

withSaveOptions(recorderCommand("uninstall", "remove the recorder, and leave the config as it was")).action(
  async (_, command: Command) => (await import("./recorder")).uninstall(command.optsWithGlobals()),
);

recorderCommand("status", "say whether the recorder is recording, and if not, why").action(
  async (_, command: Command) => (await import("./recorder")).status(command.optsWithGlobals()),
);

const pack = program.command("pack").description("list, install, update and remove hook packs");
const packCommand = (usage: string, description: string) =>
  pack.command(usage).description(description).option("--json", "print JSON");

packCommand("list", "list the packs that OpenClaw has a record of").action(async (_, command: Command) =>
  (await import("./pack")).list(command.optsWithGlobals()),
);

packCommand("install <source>", "install a folder, an archive or an npm package")
  .option("-y, --yes", "trust it without being asked")
  .option("--overwrite", "with --yes, also replace a folder of its name")
  .option("--dry-run", "show what it holds and install nothing")
  .action(async (source: string, _, command: Command) =>
    (await import("./pack")).bringIn({ verb: "install", source }, command.optsWithGlobals()),
  );

packCommand("update <id>", "update a pack from npm")
  .option("-y, --yes", "trust the new version without being asked")
  .option("--dry-run", "show the new version and install nothing")
  .action(async (id: string, _, command: Command) =>
    (await import("./pack")).bringIn({ verb: "update", id }, command.optsWithGlobals()),
  );

withSaveOptions(packCommand("remove <id>", "delete a pack's folder, and turn its hooks off")).action(
  async (id: string, _, command: Command) => (await import("./pack")).remove(id, command.optsWithGlobals()),
);

// `hookscope list | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error) => {
  if (errnoOf(error) !== "EPIPE") throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(plain(error.message));
  if (process.argv.includes("--json"))
    printJson({ ok: false, error: { code: error.code, message: error.message } });
  process.exitCode = 1;
}
