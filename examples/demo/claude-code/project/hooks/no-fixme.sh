#!/bin/sh
if grep -rns FIXME "$CLAUDE_PROJECT_DIR/src" >&2; then
  exit 2
fi
