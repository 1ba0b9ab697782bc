import { maskOfValues, SECRET_NAME, secretsIn, worthHiding, type Mask } from "@/server/mask";
import { gatewayAddress } from "./address";
import type { Config } from "./config/read";

/** The gateway's credentials and every env value that the install defines, longest first. */
export function knownSecrets(config: Config): string[] {
  const { token, password } = gatewayAddress(config);
  const referenced = new Set(config.references.map(({ name }) => name));
  const variables = config.definitions.filter(
    ({ source, name }) =>
      source !== "process" || SECRET_NAME.test(name) || (referenced.has(name) && name !== "HOME"),
  );
  const values = [...variables.map(({ value }) => value), ...secretsIn(config.settings)];
  return worthHiding(values, [token ?? "", password ?? ""]);
}

/** Hides the known secrets wherever they turn up. */
export function maskFor(config: Config): Mask {
  return maskOfValues(knownSecrets(config));
}
