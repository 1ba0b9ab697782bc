// A stand-in for the demo: the real plugin's hooks, with nothing behind them.
export default function register(api) {
  api.on("gateway_start", () => {});
  api.on("before_agent_reply", () => {});
  api.on("before_prompt_build", () => {});
}
