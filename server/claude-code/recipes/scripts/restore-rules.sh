echo 'The conversation was compacted. These rules still apply:'
[ -z "$rules" ] || printf '\n%s\n' "$rules"
[ -n "$rules_file" ] || exit 0
if find_file "$rules_file"; then
  echo
  print_file
else
  printf '\n[The rules in %s could not be read: it is missing or empty.]\n' "$rules_file"
fi
