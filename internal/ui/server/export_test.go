package server

import (
	"net/http"
	"net/netip"
	"testing"

	"github.com/danielgtaylor/huma/v2"
)

// SetLAN stands a loopback address in for the computer's own on a network.
func SetLAN(t *testing.T, address string) {
	usual := lanAddresses
	lanAddresses = func() []netip.Addr { return []netip.Addr{netip.MustParseAddr(address)} }
	t.Cleanup(func() { lanAddresses = usual })
}

// Handler answers requests as the server's own port does.
func (s *Server) Handler() http.Handler { return s.main.Handler }

// OpenAPI is the document before it is written as JSON.
func OpenAPI() *huma.OpenAPI {
	document, _ := new(Server).openAPI(nil)
	return document
}
