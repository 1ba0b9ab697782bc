#!/bin/sh
cat >>"$HOME/.claude/commands.jsonl"
