#!/bin/sh
# Tells Claude what is left to do.
# What a SessionStart hook prints is added to Claude's context.
echo "Still to do in this project:"
grep -rn TODO "$CLAUDE_PROJECT_DIR/src" 2>/dev/null || echo "nothing"
