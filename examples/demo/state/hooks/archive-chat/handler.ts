interface ResetEvent {
  messages: string[];
}

export default async function archive({ messages }: ResetEvent) {
  // Stands in for a request to an unreliable service, so that a test run in the demo sends nothing.
  const response = new Response(null, Math.random() < 0.6 ? {} : { status: 503, statusText: "Service Unavailable" });
  if (!response.ok) throw new Error(`The archive answered ${response.status} ${response.statusText}`);
  messages.push("Archived. 보관했습니다. 已归档。");
}
