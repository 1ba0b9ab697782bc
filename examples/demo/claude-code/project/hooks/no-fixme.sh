#!/bin/sh
# Complains of a FIXME after each edit.
if grep -rns FIXME "$CLAUDE_PROJECT_DIR/src" >&2; then
  exit 2
fi
