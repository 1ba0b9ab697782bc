import { bundleRecorder } from "../../scripts/bundle-recorder.js";
import { bundleTestChild } from "../../scripts/bundle-test-child.js";

/** Unit tests run on the sources, but the recorder and the process of a test run are used as bundles. */
export const setup = async () => {
  await Promise.all([bundleRecorder("dist/recorder/openclaw"), bundleTestChild("dist/test-child")]);
};
