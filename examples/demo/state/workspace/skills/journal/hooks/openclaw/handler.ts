export default function remind(event: { messages: string[] }) {
  event.messages.push("Anything for the journal?");
}
