block() {
  printf '%s\n' "$1" >&2
  exit 2
}

lower() {
  printf '%s' "$1" | tr 'A-Z' 'a-z'
}

# Sets $walked to $1 as an absolute path without `.` and `..`. With a $2, it follows links too.
walk() {
  case $1 in
    /*) rest=$1/ ;;
    '~/'*) rest=$HOME/${1#??}/ ;;
    [A-Za-z]:* | '\\'*) rest=$(cygpath -u "$1")/ || block "Blocked: $1 is not a path on this system." ;;
    *) rest=$PWD/$1/ ;;
  esac
  walked= links=0
  while [ -n "$rest" ]; do
    part=${rest%%/*} rest=${rest#*/}
    if [ "$part" = .. ]; then
      walked=${walked%/*}
    elif [ "${part:-.}" = . ]; then
      continue
    elif [ -n "$2" ] && [ -L "$walked/$part" ]; then
      links=$((links + 1))
      [ "$links" -le 40 ] && target=$(readlink "$walked/$part") || block "Blocked: the links in $1 cannot be followed."
      case $target in /*) walked= ;; esac
      rest=$target/$rest
    else
      walked=$walked/$part
    fi
  done
}

# The last pattern that fits decides. The folders above the project are not matched by name.
is_protected() {
  whole=$(lower "$1") inside=$whole verdict=no
  case $whole in
    "$root"/*) inside=${whole#"$root"} ;;
    "$real_root"/*) inside=${whole#"$real_root"} ;;
  esac
  for pattern in $lower_patterns; do
    answer=yes below='*'
    # An exception frees what lies below it only if it ends with a slash.
    case $pattern in '!'*) answer=no below= pattern=${pattern#?} ;; esac
    case $pattern in */) below='*' pattern=${pattern%/} ;; esac
    case $pattern in
      '~/'*) case $whole/ in "$home"/${pattern#??}/$below | "$real_home"/${pattern#??}/$below) verdict=$answer ;; esac ;;
      /*) for name in "$whole" "$inside"; do case $name/ in $pattern/$below) verdict=$answer ;; esac; done ;;
      *) case $inside/ in */$pattern/$below) verdict=$answer ;; esac ;;
    esac
  done
  [ "$verdict" = yes ]
}

# Whether $1 is what a protected name in the project's folder links to.
is_behind_link() {
  for name_pattern in $patterns; do
    set +f
    set -- "$1" "$project"/$name_pattern
    set -f
    for twin; do
      [ "$twin" != "$1" ] && [ "$twin" -ef "$1" ] && is_protected "$twin" && return
    done
  done
  return 1
}

check() {
  [ "${#1}" -le 4096 ] || block 'Blocked: the path is too long to be checked.'
  walk "$1"; written=$walked
  walk "$written" links; real=$walked
  walk "$1" links
  if is_protected "$written" || is_protected "$real" || is_protected "$walked" || is_behind_link "$real"; then
    block "$1 is protected. $reason"
  fi
}

# Lists are split at line ends, and nothing in them is expanded.
set -f
IFS='
'
paths=$(read_field '/tool_input/(file_path|notebook_path)') && [ -n "$paths" ] &&
  lower_patterns=$(lower "$patterns") ||
  block 'Blocked: protect-files could not read which file this call changes.'

walk "${CLAUDE_PROJECT_DIR:-$PWD}"; project=$walked root=$(lower "$walked")
walk "$project/" links; real_root=$(lower "$walked")
walk "$HOME/"; home=$(lower "$walked")
walk "$HOME/" links; real_home=$(lower "$walked")

for path in $paths; do check "$path"; done
exit 0
