import { expect, test } from "vitest";
import { ownFrames } from "./stack";

test("a stack's own frames are found, whatever their paths hold", () => {
  const stack = [
    "Error: at /not/a/frame.js:1:1",
    "    at query (/h/hooks/a/node_modules/pg/index.js:9:1)",
    "    at save (file:///h/%ED%9B%85%20(old)/db.js:7:3)",
    "    at async file:///h/hooks/a/handler.ts?t=17&s=4:22:5",
    "    at Object.run (file:///C:/Users/me/a.js:3:1)",
    "    at file:///h/%E0%A4%A.js:1:1",
    "    at process.processTicksAndRejections (node:internal/process/task_queues:105:5)",
  ].join("\r\n");
  expect(ownFrames(stack)).toEqual([
    { name: "save", place: { file: "/h/훅 (old)/db.js", line: 7 } },
    { place: { file: "/h/hooks/a/handler.ts", line: 22 } },
    { name: "Object.run", place: { file: "C:\\Users\\me\\a.js", line: 3 } },
  ]);
});
