import { Option, type Command } from "commander";
import { TEMPLATE_IDS } from "@/lib/templates";
import { jsonCommand, saveCommand } from "@/server/cli/define";
import { repeated } from "@/server/cli/event-options";

const READ_A_WORKSPACE = ["list", "info", "check", "test", "enable", "disable", "delete", "changes", "undo"];

const agentOption = () => new Option("--agent <id>", "the agent whose workspace to read");

export function extendCli(cli: Command): void {
  const named = (...names: string[]) => cli.commands.filter((command) => names.includes(command.name()));
  cli.option("--profile <name>", "the profile to read");
  for (const command of named(...READ_A_WORKSPACE)) command.addOption(agentOption());
  for (const list of named("list")) list.option("--eligible", "only the hooks that OpenClaw calls ready");
  for (const test of named("test")) {
    test.addOption(
      new Option("--workspace <kind>", "where it works").choices(["scratch", "real"]).default("scratch"),
    );
  }
  jsonCommand(cli, "gateway", "show the gateway's state, agents, channels, reset rules and paths").action(
    async (_, command: Command) => (await import("./gateway")).showGateway(command.optsWithGlobals()),
  );
  addAuthoring(cli);
  addPacks(cli);
  addRemotes(cli);
}

function addAuthoring(cli: Command) {
  saveCommand(cli, "new <name>", "create a hook, blank or from a template")
    .addOption(agentOption())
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

  saveCommand(cli, "copy <name>", "copy a bundled or plugin hook, to customise it")
    .addOption(agentOption())
    .action(async (name: string, _, command: Command) =>
      (await import("./authoring")).copyHook(name, command.optsWithGlobals()),
    );
}

function addPacks(cli: Command) {
  const pack = cli.command("pack").description("list, install, update and remove hook packs");

  jsonCommand(pack, "list", "list the packs that OpenClaw has a record of").action(
    async (_, command: Command) => (await import("./pack")).list(command.optsWithGlobals()),
  );

  jsonCommand(pack, "install <source>", "install a folder, an archive or an npm package")
    .option("-y, --yes", "trust it without being asked")
    .option("--overwrite", "with --yes, also replace a folder of its name")
    .option("--dry-run", "show what it holds and install nothing")
    .action(async (source: string, _, command: Command) =>
      (await import("./pack")).bringIn({ verb: "install", source }, command.optsWithGlobals()),
    );

  jsonCommand(pack, "update <id>", "update a pack from npm")
    .option("-y, --yes", "trust the new version without being asked")
    .option("--dry-run", "show the new version and install nothing")
    .action(async (id: string, _, command: Command) =>
      (await import("./pack")).bringIn({ verb: "update", id }, command.optsWithGlobals()),
    );

  saveCommand(pack, "remove <id>", "delete a pack's folder, and turn its hooks off").action(
    async (id: string, _, command: Command) => (await import("./pack")).remove(id, command.optsWithGlobals()),
  );
}

function addRemotes(cli: Command) {
  const remote = cli.command("remote").description("list, add and remove gateways on other machines");

  jsonCommand(remote, "list", "list the remote gateways").action(async (_, command: Command) =>
    (await import("./remote")).list(command.optsWithGlobals()),
  );

  remote
    .command("add <name> <url>")
    .description("add a gateway, or replace its secret")
    .addOption(new Option("--token-file <file>", "the file that holds its token").conflicts("passwordFile"))
    .option("--password-file <file>", "the file that holds its password")
    .option("--unencrypted", "allow plain ws:// to another machine")
    .action(async (name: string, url: string, _, command: Command) =>
      (await import("./remote")).add(name, url, command.optsWithGlobals()),
    );

  remote
    .command("remove <name>")
    .description("forget a gateway and its secrets")
    .action(async (name: string, _, command: Command) =>
      (await import("./remote")).remove(name, command.optsWithGlobals()),
    );
}
