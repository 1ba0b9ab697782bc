#!/bin/sh
# Keeps a log of the commands that Claude runs.
cat >>"$HOME/.claude/commands.jsonl"
