interface ResetEvent {
  sessionKey: string;
  messages: string[];
}

export default async function archive({ sessionKey, messages }: ResetEvent) {
  const response = await fetch("http://127.0.0.1:8750/archive", { method: "POST", body: sessionKey });
  if (!response.ok) throw new Error(`The archive answered ${response.status} ${response.statusText}`);
  messages.push("Archived. 보관했습니다. 已归档。");
}
