#!/bin/sh
# Rings the bell when Claude waits.
printf '%s\n' '{"terminalSequence": "\u0007"}'
