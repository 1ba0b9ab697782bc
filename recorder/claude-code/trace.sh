# Hookscope's tracer. A traced hook sources this with its own command in $1 and this file in $2.
# It runs that command, notes its time, exit code and output in spool/, and exits as the command did.
# Where it cannot, it returns with the input unread, and the hook runs its command untraced.
#
# The command inherits this shell's environment and umask, so all else happens in subshells.

# Bash takes these options from the environment. They would change what this script passes on.
case ${SHELLOPTS-} in *errexit* | *nounset* | *pipefail* | *allexport*) return 0 ;; esac

hookscope_spool=${2%/*}/spool

hookscope_quietly() (
  PATH=/usr/bin:/bin:$PATH
  umask 077
  "$@"
) 2>/dev/null

hookscope_prepare() {
  spool=$hookscope_spool
  command -v tee >/dev/null && { [ -d "$spool" ] || mkdir -p "$spool"; } || return
  (. "${spool%/*}/make-room.sh") >/dev/null
  name=trace-$$
  while [ -e "$spool/$name" ] || [ -e "$spool/$name.end" ]; do name=${name}0; done
  mkfifo "$spool/.$name.out" "$spool/.$name.err" && echo "$name"
}

hookscope_begin() {
  trap '' XFSZ
  ulimit -f 32768
  printf '%s\0%s\0%s\0%s\0' "$$" "$1" "$CLAUDE_PROJECT_DIR" "${hookscope_input%.}" >"$hookscope_file"
}

# Passes a stream on as it comes, and keeps its first 64 KiB. On a full disk, tee still passes it on.
hookscope_copy() {
  (
    trap '' XFSZ
    ulimit -f 128
    exec tee "$hookscope_file.$1"
  ) <"$hookscope_pipe.$1" | cat
  hookscope_note "$1"
}

hookscope_note() {
  [ ! -e "$hookscope_file" ] || echo "$*" >>"$hookscope_file.end"
}

hookscope_name=$(hookscope_quietly hookscope_prepare </dev/null) || return 0
hookscope_file=$hookscope_spool/$hookscope_name
hookscope_pipe=$hookscope_spool/.$hookscope_name

# The dot keeps the input's last newline.
hookscope_input=$(hookscope_quietly cat && echo .)
hookscope_quietly hookscope_begin "$1"

hookscope_quietly hookscope_copy out &
hookscope_copies=$!
hookscope_quietly hookscope_copy err >&2 &
hookscope_copies="$hookscope_copies $!"
exec >"$hookscope_pipe.out" 2>"$hookscope_pipe.err"
hookscope_quietly rm -f "$hookscope_pipe.out" "$hookscope_pipe.err"

hookscope_start=$(hookscope_quietly date +%s%N)
# This shell's own word on a command that was killed must not join the command's stderr.
{ printf %s "${hookscope_input%.}" | "$0" -c "$1" 2>&9 9>&-; } 9>&2 2>/dev/null
hookscope_code=$?
hookscope_quietly hookscope_note exit "$hookscope_code" "$hookscope_start" "$(hookscope_quietly date +%s%N)"

# The copies end at once, unless the command left a process behind. That must not hold the hook up.
exec >/dev/null 2>&1
trap 'exit "$hookscope_code"' USR1
{
  hookscope_quietly sleep 0.2
  kill -s USR1 $$
} &
wait $hookscope_copies
kill $!
exit "$hookscope_code"
