export default function spot({ context }: { context: { content?: string; transcript?: string } }) {
  const text = context.transcript ?? context.content ?? "";
  const script = /\p{sc=Hangul}/u.test(text) ? "Hangul" : /\p{sc=Han}/u.test(text) ? "Han" : "other";
  console.log(`[spot-language] ${script}`);
}
