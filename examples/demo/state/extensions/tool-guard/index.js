export default function register(api) {
  api.on(
    "before_tool_call",
    ({ params }) =>
      /\brm -rf\b/.test(String(params.command)) ? { block: true, blockReason: "Ask a person first." } : undefined,
    { priority: 100 },
  );
  api.on("message_sending", ({ content }) => ({ content: content.replace(/sk-\w{20,}/g, "[key]") }));
}
