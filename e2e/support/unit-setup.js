import { bundleRecorder } from "../../scripts/bundle-recorder.js";

/** Unit tests run on the sources, but installing the recorder copies its bundle. */
export const setup = () => bundleRecorder("dist/recorder/openclaw");
