/** Cheap tests that accept whatever the recognisers of Rancher's files accept. */

export const mightBeProvisioning = (text: string): boolean => text.includes("provisioning.cattle.io/v1");
