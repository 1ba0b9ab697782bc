import type { Command, Help, Option } from "commander";
import { Failure, refuse } from "@/server/errors";
import { showPath } from "@/server/host";
import type { Program } from "@/server/program";
import { programs } from "@/server/programs";
import { thisHost, type CommonOptions } from "./options";

/** The commands and flags that only one program has. */
const owners = new Map<Command | Option, Program>();

const partsOf = (command: Command): (Command | Option)[] => [
  command,
  ...command.options,
  ...command.commands.flatMap(partsOf),
];

/** Lets each program add to the command line, and puts what it adds under a heading of its own. */
export function addOwnParts(cli: Command): void {
  for (const program of programs) {
    const known = new Set(partsOf(cli));
    program.extendCli(cli);
    for (const command of [...known].filter((part) => "commands" in part)) {
      for (const part of [...command.options, ...command.commands].filter((it) => !known.has(it))) {
        owners.set(part, program);
        part.helpGroup(`${"commands" in part ? "Commands" : "Options"} for ${program.name} only:`);
      }
    }
  }
}

/** Leaves out of the help what is for a program that is not installed, so long as another is, and the choice between them. */
export function helpForInstalled(
  standard: Help,
): Pick<Help, `visible${"Commands" | "Options" | "GlobalOptions"}`> {
  function relevant<Part extends Command | Option>(parts: Part[]): Part[] {
    const installed = programs.filter((program) => program.locate({}).isInstalled);
    return parts.filter((part) => {
      if (part.name() === "runtime") return installed.length !== 1;
      const owner = owners.get(part);
      return !owner || installed.length === 0 || installed.includes(owner);
    });
  }
  standard.showGlobalOptions = true;
  return {
    visibleCommands: (command) => relevant(standard.visibleCommands(command)),
    visibleOptions: (command) => relevant(standard.visibleOptions(command)),
    visibleGlobalOptions: (command) => relevant(standard.visibleGlobalOptions(command)),
  };
}

/** What was typed that only one program has, the command before its flags. */
function claimsOf(command: Command): { typed: string; program: Program }[] {
  const chain: Command[] = [];
  for (let link: Command | null = command; link; link = link.parent) chain.push(link);
  const flags = chain.flatMap((link) =>
    link.options.filter((option) => link.getOptionValueSource(option.attributeName()) === "cli"),
  );
  return [...chain, ...flags].flatMap((part) => {
    const program = owners.get(part);
    const typed = "commands" in part ? `hookscope ${part.name()}` : `--${part.name()}`;
    return program ? [{ typed, program }] : [];
  });
}

export function notFound(program: Program, options: CommonOptions): string {
  const places = program.locate(options).lookedIn.map((place) => showPath(thisHost(), place));
  return `No ${program.name} install was found in ${places.join(" or ")}.`;
}

const isInstalled = (options: CommonOptions) => (program: Program) => program.locate(options).isInstalled;

/** The one that `--runtime` names, else the one whose own command or flag was typed, else the first installed. */
export function preferredProgram(command: Command): Program {
  const options = command.optsWithGlobals<CommonOptions>();
  return (
    programs.find(({ id }) => id === options.runtime) ??
    claimsOf(command)[0]?.program ??
    programs.find(isInstalled(options)) ??
    programs[0]
  );
}

/** The one program that a command works on. What was typed for another is refused, never ignored. */
export function chooseProgram(command: Command): Program {
  const options = command.optsWithGlobals<CommonOptions>();
  const program = preferredProgram(command);
  const claims = claimsOf(command);
  const stray = claims.find((claim) => claim.program !== program);
  if (stray) refuse(`\`${stray.typed}\` is only for ${stray.program.name}, not for ${program.name}.`);

  const isPresumed = claims[0] && !options.runtime && !options.demo;
  if (isPresumed && !isInstalled(options)(program) && programs.some(isInstalled(options))) {
    throw new Failure(
      "not-found",
      `\`${claims[0]?.typed}\` is only for ${program.name}. ${notFound(program, options)}`,
    );
  }
  return program;
}

/** For a check, which a wrong path must not pass. */
export function chooseInstalled(command: Command): Program {
  const options = command.optsWithGlobals<CommonOptions>();
  const program = chooseProgram(command);
  if (options.demo || isInstalled(options)(program)) return program;
  const sought = isNamed(command) ? [program] : programs;
  const places = sought.map((each) => notFound(each, options)).join(" ");
  throw new Failure("not-found", `There is nothing to check. ${places}`);
}

function isNamed(command: Command): boolean {
  return command.optsWithGlobals<CommonOptions>().runtime !== undefined || claimsOf(command).length > 0;
}

/** What to tell someone who has not said which program they mean, and so may not know of the others. */
export function hintAtOthers(command: Command): string | null {
  const options = command.optsWithGlobals<CommonOptions>();
  if (options.demo || isNamed(command)) return null;
  const [chosen, other] = programs.filter(isInstalled(options));
  if (!chosen) return "To try Hookscope with sample hooks, add --demo.";
  return other ? `This is for ${chosen.name}. For ${other.name}, add --runtime ${other.id}.` : null;
}
