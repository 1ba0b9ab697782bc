// Run once before the tests. What cannot be had is announced here, and is fatal under CI.
import { installChromium, installClaudeCode, installOpenClaw } from "./install";
import { chromiumPath, realClaudeCode, realOpenClaw } from "./programs";

installOpenClaw();
installClaudeCode();
installChromium();
realOpenClaw();
realClaudeCode();
chromiumPath();
