export default function tag({ context }: { context: { from: string } }) {
  console.log(`[tag-inbound] a message from ${context.from}`);
}
