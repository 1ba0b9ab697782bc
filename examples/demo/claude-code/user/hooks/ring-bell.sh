#!/bin/sh
printf '%s\n' '{"terminalSequence": "\u0007"}'
