/** The names in Go's crypto/tls, and the two short ones that Kubernetes and etcd keep. */
const CIPHER_SUITE =
  /^TLS_(?:AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256|(?:ECDHE_(?:RSA|ECDSA)|RSA)_WITH_(?:AES_128_(?:CBC_SHA(?:256)?|GCM_SHA256)|AES_256_(?:CBC_SHA|GCM_SHA384)|RC4_128_SHA)|(?:ECDHE_)?RSA_WITH_3DES_EDE_CBC_SHA|ECDHE_(?:RSA|ECDSA)_WITH_CHACHA20_POLY1305(?:_SHA256)?)$/;

export const isGoCipherSuite = (name: string): boolean => CIPHER_SUITE.test(name);
