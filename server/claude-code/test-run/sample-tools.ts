import path from "node:path";
import type { Json } from "@/lib/settings";

export type Fields = Record<string, Json>;

const BEFORE = "export const answer = 41;\n";
const AFTER = "export const answer = 42;\n";

/** A typical call of a tool and its result. `target` is the command or the file, where the tool has one. */
export function sampleCall(
  tool: string,
  project: string,
  target?: string,
): { input: Fields; response: Json } {
  const file = path.resolve(project, target ?? "src/example.ts");
  switch (tool) {
    case "Bash":
    case "PowerShell":
      return {
        input: { command: target ?? "git status", description: "Run a command" },
        response: { stdout: "Done", stderr: "", interrupted: false, isImage: false, noOutputExpected: false },
      };
    case "Edit":
      return {
        input: { file_path: file, old_string: "41", new_string: "42", replace_all: false },
        response: {
          ...{ filePath: file, oldString: "41", newString: "42", originalFile: BEFORE },
          structuredPatch: [
            {
              oldStart: 1,
              oldLines: 1,
              newStart: 1,
              newLines: 1,
              lines: [`-${BEFORE.trim()}`, `+${AFTER.trim()}`],
            },
          ],
          ...{ userModified: false, replaceAll: false },
        },
      };
    case "Write":
      return {
        input: { file_path: file, content: AFTER },
        response: {
          type: "create",
          filePath: file,
          content: AFTER,
          structuredPatch: [],
          originalFile: null,
          userModified: false,
        },
      };
    case "Read":
      return {
        input: { file_path: file },
        response: {
          type: "text",
          file: { filePath: file, content: AFTER, numLines: 2, startLine: 1, totalLines: 2 },
        },
      };
    case "Glob":
      return { input: { pattern: "src/**/*.ts" }, response: { filenames: [file], numFiles: 1 } };
    case "Grep":
      return { input: { pattern: "answer", path: project }, response: { filenames: [file], numFiles: 1 } };
    case "WebFetch":
      return {
        input: { url: "https://example.com/", prompt: "Sum it up." },
        response: { code: 200, result: "An example." },
      };
    case "WebSearch":
      return {
        input: { query: "semantic versioning" },
        response: { query: "semantic versioning", results: [] },
      };
    case "Agent":
      return {
        input: { description: "Find the tests", prompt: "Where are the tests?", subagent_type: "Explore" },
        response: { status: "completed" },
      };
    case "NotebookEdit":
      return {
        input: { notebook_path: path.join(project, "example.ipynb"), new_source: "answer = 42" },
        response: {},
      };
    case "Skill":
      return { input: { skill: "review" }, response: { success: true } };
    default:
      return { input: {}, response: {} };
  }
}
