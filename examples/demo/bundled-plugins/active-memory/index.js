// A stand-in for the demo: the real plugin's hooks, with nothing behind them.
export default function register(api) {
  api.on("before_prompt_build", () => {});
  api.on("agent_end", () => {});
}
