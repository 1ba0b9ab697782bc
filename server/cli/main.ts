import { Command, Help, Option } from "commander";
import { version } from "@/package.json";
import { errnoOf, Failure } from "@/server/errors";
import { programs } from "@/server/programs";
import {
  addOwnParts,
  chooseInstalled,
  chooseProgram,
  helpForInstalled,
  hintAtOthers,
  preferredProgram,
} from "./choice";
import type { TestOptions } from "./commands";
import { jsonCommand, saveCommand, timeLimit, wholeNumber } from "./define";
import { moment, repeated } from "./event-options";
import { completeHelp, noSuchCommand } from "./help";
import { plain, printJson } from "./terminal";

// Each command is imported when it is run, so that none pays for another's libraries.

const commandsFor = (command: Command) => chooseProgram(command).commands;

const cli: Command = new Command("hookscope")
  .description("Tells the truth about your agents' hooks. With no command, it serves the console.")
  .version(version, "-V, --version", "print the version")
  .helpOption("-h, --help", "show this help")
  .addOption(
    new Option("--runtime <name>", "the program whose hooks to read, where there are several").choices(
      programs.map(({ id }) => id),
    ),
  )
  .option("--offline", "read files alone, and ask no running program")
  .option("--demo", "use a throwaway install with sample hooks")
  .option("--read-only", "refuse every change")
  .option("--port <number>", "the console's port on 127.0.0.1", wholeNumber(0, 65535), 4665)
  .option(
    "--allowed-host <name>",
    "a name under which a reverse proxy serves the console; repeatable",
    repeated,
  )
  .option("--no-open", "do not open the console in a browser")
  .addOption(new Option("--dev").hideHelp())
  .configureHelp({ showGlobalOptions: true, ...helpForInstalled(new Help()) })
  .showHelpAfterError("Run `hookscope --help` for the commands and options.")
  .argument("[command...]")
  .usage("[options] [command]")
  .action(async ([unknown]: string[]) => {
    if (unknown === undefined) return (await import("./serve")).serve(preferredProgram(cli), cli.opts());
    cli.error(plain(noSuchCommand(cli, unknown)));
  });

jsonCommand(cli, "list", "list every hook with its verdict")
  .option("-v, --verbose", "also each hook's events and problems")
  .action((_, command: Command) => commandsFor(command).list(command.optsWithGlobals()));

jsonCommand(cli, "info <name>", "show one hook's ladder and problems").action(
  (name: string, _, command: Command) => commandsFor(command).info(name, command.optsWithGlobals()),
);

jsonCommand(cli, "check", "exit 1 if a hook that is meant to run cannot").action((_, command: Command) =>
  chooseInstalled(command).commands.check(command.optsWithGlobals()),
);

jsonCommand(cli, "test <name>", "run one hook for a sample event, with its real side effects")
  .option("--event <name>", "the event; needed if the hook listens to several")
  .option("--payload <file>", "JSON whose fields replace the sample's, or - for standard input")
  .option("--input <name>", "start from a saved input")
  .addOption(
    new Option("--replay <id>", "start from a row of `hookscope events --json`")
      .argParser(wholeNumber(1, Number.MAX_SAFE_INTEGER))
      .conflicts("input"),
  )
  .option("--save <name>", "save the input under this name")
  .option("--timeout <time>", "stop it after this long, such as 30s or 500ms", timeLimit)
  .action((name: string, _, command: Command) => {
    const options = command.optsWithGlobals<TestOptions>();
    if (options.readOnly)
      throw new Failure("read-only", "A test run executes code, which `--read-only` refuses.");
    return commandsFor(command).test(name, options);
  });

saveCommand(cli, "enable <name>", "turn one hook on, and no other").action(
  async (name: string, _, command: Command) =>
    (await import("./save")).switchHook(commandsFor(command).openDesk, name, true, command.optsWithGlobals()),
);

saveCommand(cli, "disable <name>", "turn one hook off, and no other").action(
  async (name: string, _, command: Command) =>
    (await import("./save")).switchHook(
      commandsFor(command).openDesk,
      name,
      false,
      command.optsWithGlobals(),
    ),
);

saveCommand(cli, "delete <name>", "delete one hook").action(async (name: string, _, command: Command) =>
  (await import("./save")).deleteHook(commandsFor(command).openDesk, name, command.optsWithGlobals()),
);

jsonCommand(cli, "changes", "list the changes to hooks, newest first, with their diffs")
  .option("--limit <number>", "how many to print", wholeNumber(0, 10_000_000), 20)
  .action(async (_, command: Command) =>
    (await import("./changes")).changes(commandsFor(command).openChanges, command.optsWithGlobals()),
  );

saveCommand(cli, "undo", "take back Hookscope's latest change, or any by its number")
  .argument("[change]", "its number in `hookscope changes`", wholeNumber(1, Number.MAX_SAFE_INTEGER))
  .action(async (id: number | undefined, _, command: Command) =>
    (await import("./save")).undo(commandsFor(command).openDesk, id, command.optsWithGlobals()),
  );

cli
  .command("events")
  .description("print the history of hook events, newest first")
  .option("--limit <number>", "how many to print", wholeNumber(0, 10_000_000), 50)
  .option("-f, --follow", "go on printing events as they happen")
  .option("--json", "print a JSON object on each line")
  .addOption(new Option("--csv", "print CSV").conflicts("json"))
  .optionsGroup("Filters (repeat a flag to allow any of its values):")
  .option("--search <words>", "words that must all be in the event")
  .option("--event <name>", "an event, or a family of events", repeated)
  .option("--hook <name>", "a hook that ran or was due to", repeated)
  .option("--outcome <name>", "how a run ended: ok, error, blocked, timeout, running or expected", repeated)
  .option("--agent <id>", "the session's agent, or its project folder", repeated)
  .option("--channel <name>", "a chat channel, or a subject such as a tool's name", repeated)
  .option("--session <key>", "a whole session key or id", repeated)
  .option("--errors", "only what failed")
  .option("--since <time>", "from an age such as 15m, or an ISO 8601 date or time", moment)
  .option("--until <time>", "before such a time", moment)
  .action(async (_, command: Command) =>
    (await import("./history")).history(commandsFor(command).openHistory, command.optsWithGlobals()),
  );

const recorder = cli.command("recorder").description("manage the recorder, which sees every event");

saveCommand(recorder, "install", "add the recorder, or update it")
  .option("--record-text", "record the text of messages, prompts and tool calls too")
  .option("--no-record-text", "record only its length")
  .option("--trace-typed", "trace the typed hooks of OpenClaw's plugins too, such as before_tool_call")
  .option("--no-trace-typed", "only list them")
  .action(async (_, command: Command) =>
    (await import("./recorder")).install(commandsFor(command).openDesk, command.optsWithGlobals()),
  );

saveCommand(recorder, "uninstall", "remove the recorder, and leave the config as it was").action(
  async (_, command: Command) =>
    (await import("./recorder")).uninstall(commandsFor(command).openDesk, command.optsWithGlobals()),
);

jsonCommand(recorder, "status", "say whether the recorder is recording, and if not, why").action(
  async (_, command: Command) =>
    (await import("./recorder")).status(commandsFor(command).recorderStatus, command.optsWithGlobals()),
);

addOwnParts(cli);
completeHelp(cli);
// A program's own commands do not ask which program was chosen, so what is wrong for them is refused here.
cli.hook("preAction", (_, command) => {
  if (command === cli) return;
  chooseProgram(command);
  const hint = process.stderr.isTTY && hintAtOthers(command);
  if (hint) console.error(hint);
});

// `hookscope list | head` closes the pipe early, which is no fault.
process.stdout.on("error", (error) => {
  if (errnoOf(error) !== "EPIPE") throw error;
  process.exit();
});

try {
  await cli.parseAsync();
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(plain(error.message));
  if (process.argv.includes("--json"))
    printJson({ ok: false, error: { code: error.code, message: error.message } });
  process.exitCode = 1;
}
