/** Cheap tests that accept whatever the recognisers of Rancher's files accept. */

export const mightBeProvisioning = (text: string): boolean => text.includes("provisioning.cattle.io/v1");

const TELLING_VALUE =
  /\b(?:privateCA|agentTLSMode|bootstrapPassword|rancherImage\w{0,20}|useBundledSystemChart)["']?[ \t]*:/;
const TLS_SOURCE = [/\bingress["']?[ \t]*:/, /\btls["']?[ \t]*:/, /\bsource["']?[ \t]*:/];
const USUAL_VALUE =
  /(?:^\ufeff?|")(?:hostname|noProxy|auditLog|letsEncrypt|additionalTrustedCAs|systemDefaultRegistry)["']?[ \t]*:/m;
const COMMON_VALUE = /^\ufeff?(?:tls|proxy|replicas|antiAffinity)[ \t]*:/m;

/** Values of the Rancher chart that may tell so by themselves. */
export const mightTellOfChart = (text: string): boolean =>
  TELLING_VALUE.test(text) || TLS_SOURCE.every((mark) => mark.test(text));

/** `rancher-values.yaml`, `rancher/values-prod.yml` */
export const isChartValuesName = (path: string): boolean =>
  /(?:rancher[-_./]values|values[-_.]rancher)[^/]*\.ya?ml$/i.test(path);

export const mightBeNamedAsValues = (path: string, text: string): boolean =>
  isChartValuesName(path) || (/(?:values|rancher)[^/]*$/i.test(path) && COMMON_VALUE.test(text));

/** Also those that only a helm command can tell from another chart's. */
export const mightBeChartValues = (path: string, text: string): boolean =>
  mightTellOfChart(text) || USUAL_VALUE.test(text) || mightBeNamedAsValues(path, text);

export const mightBeChartSecret = (text: string): boolean =>
  /\bkind["']?[ \t]*:[ \t]*["']?Secret\b/.test(text) && /tls-rancher-ingress|\btls-ca\b/.test(text);
