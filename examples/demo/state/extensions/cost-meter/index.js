const totals = { tools: 0, tokens: 0 };

export default function register(api) {
  api.on("before_tool_call", () => void totals.tools++, { priority: -10 });
  api.on("llm_output", ({ usage }) => void (totals.tokens += usage?.total ?? 0));
}
