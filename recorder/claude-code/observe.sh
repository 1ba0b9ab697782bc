# Hookscope's observer. It saves each event that Claude Code hands it as one file in spool/, where
# Hookscope picks it up. `hookscope recorder uninstall` takes it out.
#
# A hook in the user settings sources this in a subshell, with all output discarded and the folder in $1.

PATH=/usr/bin:/bin:$PATH
umask 077
spool=$1/spool
[ -d "$spool" ] || mkdir -p "$spool" || exit
. "$1/make-room.sh"

# Process ids come round again, and the last holder's file may still be waiting.
file=$spool/event-$$
while [ -e "$file" ]; do file=${file}0; done
set -C
exec 3>"$file"

printf '%s\0' "$CLAUDE_PROJECT_DIR" >&3
# At most 16 MiB, in blocks of 512 bytes. What does not fit must still be read, or Claude Code complains.
(
  trap '' XFSZ
  ulimit -f 32768
  exec cat >&3
) || cat >/dev/null
# This tells the reader that the file is whole.
printf '\0' >&3
