import path from "node:path";

/** They run the command that follows their own options. */
const WRAPPER = /^(exec|env|nohup|time|timeout|nice|setsid|stdbuf|xargs|cross-env)$/;
/** They run a script, or a program that may be an interpreter. */
const RUNNER = /^(uvx?|npx|bunx|npm|pnpm|yarn|poetry|pipenv|pipx|pdm|pixi|bundle|mise|go|bun|deno|dotnet)$/;
const INTERPRETER =
  /^(\.|source|(ba|da|z|k|fi)?sh|py(thon[\d.]*)?|node(js)?|tsx|ts-node|zx|ruby|perl|php|lua|pwsh|powershell|Rscript|osascript|swift|elixir|julia|bb|nu)$/;

const SCRIPT_NAME =
  /\.(sh|bash|zsh|fish|py|[cm]?[jt]s|rb|pl|php|lua|ps1|go|R|swift|exs|jl|clj|nu|applescript)$/;
const SUBCOMMAND = /^(run|exec|dlx|x)$/;
/** After these comes code or a module's name, and no script. */
const INLINE_CODE = /^(-[a-z]{0,2}c|-[emp]|-[nlp]e|--eval|--print|-Command)$/;
const TAKES_VALUE =
  /^(-[rXWoI]|--(with|project|python|env-file|package|require|import|loader|config|extra|group)|-ExecutionPolicy)$/;
const CHANGES_FOLDER = /^(-C|--(directory|cwd|dir|prefix|chdir))(=|$)/;

const nameOf = (word: string) => path.basename(word).replace(/\.exe$/, "");

export const isScriptName = (file: string) => SCRIPT_NAME.test(file);
export const isInterpreter = (word: string) => INTERPRETER.test(nameOf(word)) || RUNNER.test(nameOf(word));

/**
 * Which of a call's words are programs that must be executable, and which is a script that one of them reads.
 * Each is an index. A word that cannot be worked out is given as it is written.
 */
export function rolesOf(words: string[]): { programs: number[]; script?: number } {
  let at = 0;
  const programs = [0];
  while (WRAPPER.test(nameOf(words[at] ?? ""))) {
    const next = words.findIndex((word, index) => index > at && !/^(-|\d|\{|\w+=)/.test(word));
    // An option's value cannot be told from the program.
    if (next < 0 || /^-[uIaCs]$/.test(words[next - 1] ?? "")) return { programs };
    programs.push((at = next));
  }

  let reader = nameOf(words[at] ?? "");
  if (!isInterpreter(reader)) return { programs };
  for (at++; at < words.length; at++) {
    const word = words[at] ?? "";
    const isRunner = RUNNER.test(reader);
    if (CHANGES_FOLDER.test(word) || (INLINE_CODE.test(word) && !(word === "-e" && reader.endsWith("sh"))))
      break;
    if (TAKES_VALUE.test(word) || /^-[eux]+o$/.test(word)) at++;
    else if (word === "-" || word === "-s") break;
    else if (word.startsWith("-") || (isRunner && SUBCOMMAND.test(word))) continue;
    else if (isRunner && isInterpreter(word)) reader = nameOf(word);
    else
      return isScriptName(word) || (!isRunner && word.includes("/"))
        ? { programs, script: at }
        : { programs };
  }
  return { programs };
}
