find_file "$handover" || exit 0
# Output that starts with a brace would be taken for a decision, so a heading comes first.
printf 'From %s:\n' "$handover"
[ -z "$introduction" ] || printf '%s\n' "$introduction"
echo
print_file
