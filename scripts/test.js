import "./provision.js";
import { runNode } from "./ready.js";

const all = process.argv.includes("--all");

const projects = ["unit", "mocking", "real", ...(all ? ["slow"] : [])];
runNode("node_modules/vitest/vitest.mjs", "run", ...projects.map((name) => `--project=${name}`));
runNode("node_modules/@playwright/test/cli.js", "test", ...(all ? [] : ["--grep-invert=@slow"]));
