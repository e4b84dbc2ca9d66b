import { isSecretName } from "../../../base/secrets";
import type { Format } from "../../../workspace/domain";
import { loadEnvironment, recognisesEnvironment, type Environment } from "./environment";
import { PROXY_RULES } from "./rules";

export const serviceEnvironment: Format<Environment> = {
  kind: "service-environment",
  rules: PROXY_RULES,
  recognises: recognisesEnvironment,
  load: loadEnvironment,
  isReadable: () => true,
  secrets: ({ variables, fragment }) =>
    variables
      .filter(({ name, value, in: source }) => source === fragment && (isSecretName(name) || value.includes("@")))
      .map(({ valueAt }) => valueAt),
};
