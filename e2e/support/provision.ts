// Run once before the tests. What cannot be had is announced here, and is fatal under CI.
import { installChromium, installOpenClaw } from "./install";
import { chromiumPath, realOpenClaw } from "./programs";

installOpenClaw();
installChromium();
realOpenClaw();
chromiumPath();
