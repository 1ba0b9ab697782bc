import { expect, test } from "vitest";
import { openingComment } from "./purpose";

test.each([
  [
    "#!/bin/sh\r\n# shellcheck disable=SC2086\r\n# Refuses edits\r\n# to .env files. More.\r\n",
    "Refuses edits to .env files",
  ],
  ['#!/usr/bin/env python3\n"""\n비밀을 막습니다\n"""\nimport os\n', "비밀을 막습니다"],
  ["/**\n * guard.js\n * Stops a force push\n *\n * Details\n */\n", "Stops a force push"],
  ["#!/bin/sh\n# ------\nset -e\n# Read the input\n", undefined],
])("a script's purpose is the comment that it opens with: %j", (script, purpose) => {
  expect(openingComment(script)).toBe(purpose);
});
