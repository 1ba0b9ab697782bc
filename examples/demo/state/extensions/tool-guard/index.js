export default function register(api) {
  api.on(
    "before_tool_call",
    ({ toolName, params }) => {
      if (toolName !== "exec") return;
      if (/\brm -rf\b/.test(params.command)) return { block: true, blockReason: "Ask a person first." };
      return { params: { timeout: 300, ...params } };
    },
    { priority: 100 },
  );
  api.on("message_sending", ({ content }) => ({ content: content.replace(/sk-\w{20,}/g, "[key]") }));
}
