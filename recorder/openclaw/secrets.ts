import { readFileSync } from "node:fs";
import path from "node:path";
import { dig } from "./internals";
import { SECRET_NAME, secretsIn, spellingsOf, worthHiding } from "./secret-rule";

const MASK = "••••••";

function namesInDotenv(stateDir: string): string[] {
  try {
    return readFileSync(path.join(stateDir, ".env"), "utf8").match(/(?<![\w.-])[\w.-]+(?=[ \t]*=)/g) ?? [];
  } catch {
    return [];
  }
}

/** The secrets of every config that it has been shown: a handler may still hold one that was replaced. */
export class Secrets {
  private config: unknown;
  private values: string[] = [];

  constructor(
    private readonly stateDir: string,
    private readonly env: Record<string, string | undefined>,
  ) {}

  learn(config: unknown): void {
    if (config === undefined || config === this.config) return;
    const defined = new Set(namesInDotenv(this.stateDir));
    const variables = Object.entries(this.env).flatMap(([name, value]) =>
      value && (defined.has(name) || SECRET_NAME.test(name)) ? [value] : [],
    );
    const credentials = [
      ...["token", "password"].map((key) => dig(config, "gateway", "auth", key)),
      this.env.OPENCLAW_GATEWAY_TOKEN,
      this.env.OPENCLAW_GATEWAY_PASSWORD,
    ].filter((value) => typeof value === "string");
    const found = worthHiding([...variables, ...secretsIn(config)], credentials);
    this.values = worthHiding([], [...this.values, ...found.flatMap(spellingsOf)]);
    this.config = config;
  }

  mask(text: string): string {
    let masked = text;
    for (const secret of this.values) if (masked.includes(secret)) masked = masked.replaceAll(secret, MASK);
    return masked;
  }
}
