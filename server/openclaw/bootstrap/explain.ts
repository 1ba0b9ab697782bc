import path from "node:path";
import { code, codeList } from "@/server/wording";
import { BOOTSTRAP_NAMES, withRightCapitals, type BootstrapRefusal } from "./rules";

/** `brief` stands beside a file. `fault` follows "it", and ends with the fix. */
export function explain(refusal: BootstrapRefusal, file: string): { brief: string; fault: string } {
  const name = path.basename(file);
  switch (refusal) {
    case "outside":
      return {
        brief: "outside the workspace",
        fault: "leads outside the workspace. Move the file in, and give its path from there",
      };
    case "tilde":
      return {
        brief: "`~` is not expanded",
        fault: "starts with `~`, which OpenClaw does not expand here. Give the path from the workspace",
      };
    case "name":
      return {
        brief: "not a name that loads",
        fault: `does not name a file that OpenClaw loads. Only ${codeList(BOOTSTRAP_NAMES)} do; rename it to one of them`,
      };
    case "capitals": {
      const right = code(withRightCapitals(name) ?? name);
      return {
        brief: `must be spelled ${right}`,
        fault: `has the wrong capitals. OpenClaw loads ${right}, not ${code(name)}; spell both the file and the pattern that way`,
      };
    }
    case "retired":
      return {
        brief: "this name no longer loads",
        fault: `has a name that OpenClaw no longer loads, ${code(name)}. Move the text into \`AGENTS.md\`, or rename the file to that`,
      };
    case "missing":
      return {
        brief: "does not exist",
        fault: "matches no file in the workspace. Correct the path, or create the file",
      };
    case "folder":
      return {
        brief: "a folder",
        fault: "names a folder, not a file. Add a file's name, such as `/AGENTS.md`",
      };
    case "link":
      return {
        brief: "a symlink or hard link",
        fault: "is a symlink or a hard link, which OpenClaw refuses. Replace it with a copy",
      };
    case "too-large":
      return { brief: "over 2 MiB", fault: "is over the size limit of 2 MiB. Shorten it" };
    case "unreadable":
      return { brief: "cannot be read", fault: "cannot be read. Make it a plain file that you may read" };
  }
}
