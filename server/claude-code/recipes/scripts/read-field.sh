# Prints each string in the JSON on stdin whose path fits $1, one a line. Fails if the JSON is cut
# short, or if such a string holds a control character. Splitting at quotes keeps large input quick.
read_field() {
  awk -v wanted="^($1)\$" '
    function unescape(text,   out, at, letter) {
      while ((at = index(text, "\\")) > 0) {
        letter = substr(text, at + 1, 1)
        if (index("\\\"/", letter) == 0) broken = 1
        out = out substr(text, 1, at - 1) letter
        text = substr(text, at + 2)
      }
      return out text
    }
    BEGIN { RS = "\"" }
    !quoted {
      for (i = 1; i <= length($0); i++) {
        mark = substr($0, i, 1)
        if (mark == "{" || mark == "[") { opened[++depth] = mark; path[depth] = "" }
        if (mark == "}" || mark == "]") depth--
        if (mark == "{" || mark == ",") is_key = opened[depth] == "{"
        if (mark == ":") is_key = 0
      }
      is_kept = is_key || path[depth] ~ wanted
      quoted = 1; string = ""
      next
    }
    {
      if (is_kept) string = string $0
      for (i = length($0); i > 0 && substr($0, i, 1) == "\\"; i--) continue
      if ((length($0) - i) % 2) { if (is_kept) string = string "\""; next }
      quoted = 0
      if (is_key) path[depth] = path[depth - 1] "/" string
      else if (is_kept) print unescape(string)
    }
    END { exit broken || depth != 0 }
  '
}
