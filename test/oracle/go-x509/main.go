// Reads a JSON list of handshakes, and prints for each what crypto/x509 says: an error, or "".
//
// Outside a module, Go would keep the laxer defaults of 1.20.
//
//go:debug default=go1.24
package main

import (
	"crypto/x509"
	"encoding/json"
	"log"
	"os"
	"time"
)

type handshake struct {
	Sent    [][]byte
	Trusted [][]byte
	Host    string
	Client  bool
	Now     time.Time
}

func verify(h handshake) error {
	options := x509.VerifyOptions{
		Roots:         x509.NewCertPool(),
		Intermediates: x509.NewCertPool(),
		DNSName:       h.Host,
		CurrentTime:   h.Now,
	}
	if h.Client {
		options.KeyUsages = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}
	}
	for _, der := range h.Trusted {
		// As AppendCertsFromPEM does, pass over what cannot be parsed.
		if root, err := x509.ParseCertificate(der); err == nil {
			options.Roots.AddCert(root)
		}
	}
	var leaf *x509.Certificate
	for index, der := range h.Sent {
		certificate, err := x509.ParseCertificate(der)
		if err != nil {
			return err
		}
		if index == 0 {
			leaf = certificate
		} else {
			options.Intermediates.AddCert(certificate)
		}
	}
	_, err := leaf.Verify(options)
	return err
}

func main() {
	var handshakes []handshake
	if err := json.NewDecoder(os.Stdin).Decode(&handshakes); err != nil {
		log.Fatal(err)
	}
	verdicts := make([]string, len(handshakes))
	for index, h := range handshakes {
		if err := verify(h); err != nil {
			verdicts[index] = err.Error()
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(verdicts); err != nil {
		log.Fatal(err)
	}
}
