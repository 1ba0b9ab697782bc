export default function page({ context }: { context: { reason: string } }) {
  console.log(`[page-oncall] restarting: ${context.reason}`);
}
