import { expect, test } from "vitest";
import { PLUGIN_ID, STATE_METHOD } from "@/recorder/openclaw/format";
import { Observer } from "./observer";

const STATE = { load: null };

async function observe(hooks) {
  const asked = [];
  function ask(method) {
    asked.push(method);
    return Promise.resolve(method === STATE_METHOD ? STATE : { hooks });
  }
  const observer = new Observer({ processStart: 0, onFrame() {}, ask });
  await observer.readHooks(["main"]);
  const { hookLists, recorder } = observer.view();
  return { names: hookLists.get("main").hooks.map(({ name }) => name), recorder, asked };
}

test("the recorder's own listener is no hook, but shows that there is a recorder to ask", async () => {
  const hooks = [
    { name: PLUGIN_ID, pluginId: PLUGIN_ID },
    { name: "a", pluginId: "other" },
  ];
  expect(await observe(hooks)).toMatchObject({ names: ["a"], recorder: STATE });
});

test("a gateway without the recorder is not asked for its state", async () => {
  expect(await observe([{ name: "a" }])).toEqual({ names: ["a"], recorder: null, asked: ["hooks.status"] });
});
