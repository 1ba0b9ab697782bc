import { installOpenClaw } from "../support/install";
import { OLDER_RELEASES, realOpenClaw } from "../support/programs";

for (const release of OLDER_RELEASES) installOpenClaw(release);
if (!OLDER_RELEASES.every((release) => realOpenClaw(release))) process.exit(1);
