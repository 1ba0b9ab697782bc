export default async function archive({ sessionKey }: { sessionKey: string }) {
  await fetch("http://127.0.0.1:5432/archive", { method: "POST", body: sessionKey });
}
