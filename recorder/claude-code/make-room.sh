# Keeps Hookscope's spool under 2,000 files and 64 MiB by dropping its older half, and counts the loss.
# The observer and the tracer source this in a subshell, with the folder in $spool.

is_full() {
  set -- "$spool"/*
  # So few cannot be over the limit. While a console reads the spool, this is all that runs.
  [ $# -gt 3 ] || return
  files=$#
  [ "$files" -lt 2000 ] || return 0
  set -- $(du -sk "$spool")
  [ "${1:-0}" -ge 65536 ]
}

drop_older_half() (
  cd "$spool" || exit
  set -- $(ls -t | tail -n "+$((files / 2 + 1))")
  [ $# -gt 0 ] && rm -f -- "$@" || exit
  lost=0
  [ ! -s .dropped ] || read -r lost <.dropped
  for name; do
    case $name in *.*) ;; *) lost=$((lost + 1)) ;; esac
  done
  echo "$lost" >.dropped
)

while is_full && drop_older_half; do :; done
