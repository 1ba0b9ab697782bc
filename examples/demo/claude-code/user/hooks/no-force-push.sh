#!/bin/sh
# Refuses a force push.
# Exit code 2 blocks the call, and Claude reads what went to stderr.
if grep -Eq 'git push[^"]* (--force|-f)( |")'; then
  echo "Force pushes are not allowed. Push a new commit instead." >&2
  exit 2
fi
