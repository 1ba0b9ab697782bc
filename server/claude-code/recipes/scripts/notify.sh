message=$(read_field /message) && [ -n "$message" ] || message='Claude is waiting for you'
folder=${CLAUDE_PROJECT_DIR##*[/\\]}
[ -z "$folder" ] || message="$folder: $message"

# The texts travel as arguments or variables, never as part of a program.
on_desktop() {
  case $(uname -s) in
    Darwin)
      show='display notification (item 2 of argv) with title (item 1 of argv)'
      [ "$sound" = no ] || show="$show sound name \"Glass\""
      osascript -e 'on run argv' -e "$show" -e 'end run' -- "$title" "$message"
      ;;
    MINGW* | MSYS* | CYGWIN*)
      TITLE=$title MESSAGE=$message SOUND=$sound powershell.exe -NoProfile -NonInteractive -Command '
        $ErrorActionPreference = "Stop"
        $toasts = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]
        $xml = $toasts::GetTemplateContent([Windows.UI.Notifications.ToastTemplateType]::ToastText02)
        $texts = $xml.GetElementsByTagName("text")
        $texts.Item(0).InnerText = $env:TITLE
        $texts.Item(1).InnerText = $env:MESSAGE
        if ($env:SOUND -eq "no") { $xml.DocumentElement.AppendChild($xml.CreateElement("audio")).SetAttribute("silent", "true") }
        $app = "{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe"
        $toasts::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))'
      ;;
    *)
      hint=string:sound-name:message-new-instant
      [ "$sound" = yes ] || hint=boolean:suppress-sound:true
      LC_ALL=C.UTF-8 notify-send --hint "$hint" -- "$title" "$message"
      ;;
  esac
}

as_json() {
  printf '%s' "$1" | tr -d '\000-\037\177' | sed 's/[\\"]/\\&/g'
}

# A hook has no terminal of its own, so Claude Code is asked to send the sequence.
in_terminal() {
  heading=$(as_json "$title" | tr ';' ',') body=$(as_json "$message")
  case $TERM:$TERM_PROGRAM in
    *kitty*) sequence="99;;$heading: $body" ;;
    *iTerm*) sequence="9; $heading: $body" ;;
    *) sequence="777;notify;$heading;$body" ;;
  esac
  bell=
  [ "$sound" = no ] || bell='\u0007'
  printf '{"terminalSequence":"%s%s%s%s"}\n' '\u001b]' "$sequence" '\u0007' "$bell"
}

[ "$via" = desktop ] && [ -z "$SSH_CONNECTION" ] && on_desktop > /dev/null 2>&1 || in_terminal
