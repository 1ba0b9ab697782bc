#!/usr/bin/env node
import "./check-node.js";
import { existsSync } from "node:fs";

const cli = new URL("../dist/main.js", import.meta.url);

if (existsSync(cli)) {
  await import(cli.href);
} else {
  console.error("Hookscope is not built yet. Run `npm run build` in its folder.");
  process.exitCode = 1;
}
