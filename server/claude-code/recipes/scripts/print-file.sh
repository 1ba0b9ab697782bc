# Sets $file to the place that $1 names, and succeeds if something is written there.
find_file() {
  case $1 in
    /* | [A-Za-z]:*) file=$1 ;;
    '~/'*) file=$HOME/${1#??} ;;
    *) file=${CLAUDE_PROJECT_DIR:-.}/$1 ;;
  esac
  [ -f "$file" ] && [ -s "$file" ]
}

# Prints $file, up to $room characters. Of more than 10,000, Claude Code passes on only a short preview.
print_file() {
  FILE=$file awk -v room="$room" '
    function size(text) {
      return length(text) - gsub(/[\200-\277]/, "", text) + gsub(/[\360-\367]/, "", text)
    }
    NR == 1 && /^(\377\376|\376\377)/ { print "[" ENVIRON["FILE"] " is saved as UTF-16. Read it yourself.]"; exit }
    NR == 1 { sub(/^\357\273\277/, "") }
    { sub(/\r$/, ""); room -= size($0) + 1 }
    room < 0 { print "[Cut here. Read the rest in " ENVIRON["FILE"] ", from line " NR ".]"; exit }
    { print }
  ' < "$file"
}
