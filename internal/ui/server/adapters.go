package server

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"time"
)

// carrierRange is what some hotspots and mesh VPNs give out (RFC 6598).
var carrierRange = netip.MustParsePrefix("100.64.0.0/10")

// lanAddresses are those of the adapters that are connected, the likeliest first: containers and VPNs tend to keep off a home network's.
var lanAddresses = func() []netip.Addr {
	var home, others, carrier []netip.Addr
	adapters, _ := net.Interfaces()
	for _, adapter := range adapters {
		const connected = net.FlagUp | net.FlagRunning
		if adapter.Flags&connected != connected || adapter.Flags&net.FlagLoopback != 0 {
			continue
		}
		addresses, _ := adapter.Addrs()
		for _, address := range addresses {
			prefix, _ := netip.ParsePrefix(address.String())
			switch ip := prefix.Addr(); {
			case carrierRange.Contains(ip):
				carrier = append(carrier, ip)
			case !ip.Is4() || !ip.IsPrivate():
			case ip.As4()[0] == 192:
				home = append(home, ip)
			default:
				others = append(others, ip)
			}
		}
	}
	slices.SortFunc(others, netip.Addr.Compare)
	return slices.Concat(home, others, carrier)
}

// followNetwork keeps the sockets, and the address that the terminal's invitations use, in step with the adapters.
func (s *Server) followNetwork(ctx context.Context) {
	newBell().repeat(ctx, time.Second, func() {
		address := s.LinkAddress()
		if c, err := s.Campaign(ctx); err == nil {
			// A read-only campaign can make no invitations anyway.
			_ = c.SetServed(ctx, address)
		}
	})
}
