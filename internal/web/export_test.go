package web

import (
	"net/netip"
	"strings"
	"testing"
)

// Routes lists the method and path of every page and fragment, with whether it is for players.
func Routes() map[[2]string]bool {
	all := map[[2]string]bool{}
	for _, route := range routes {
		method, _, _ := strings.Cut(route.pattern, " ")
		all[[2]string{method, route.path()}] = route.forPlayers
	}
	return all
}

// SetLAN stands a loopback address in for the computer's own on a network.
func SetLAN(t *testing.T, address string) {
	usual := lanAddresses
	lanAddresses = func() []netip.Addr { return []netip.Addr{netip.MustParseAddr(address)} }
	t.Cleanup(func() { lanAddresses = usual })
}
