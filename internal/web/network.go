package web

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// network is the server's sockets: the first one, and those that the GM's switch opens for phones.
type network struct {
	handler  http.Handler
	listener net.Listener
	bound    netip.AddrPort
	main     *http.Server
	// names are those that a Host header may hold, besides addresses.
	names []string

	mutex sync.Mutex
	open  bool
	extra *http.Server
}

func listen(config Config, handler http.Handler) (*network, error) {
	address := cmp.Or(config.Address, campaign.UsualAddress)
	host, port, err := net.SplitHostPort(address)
	if _, bad := strconv.ParseUint(port, 10, 16); err != nil || bad != nil {
		return nil, refusal.New(refusal.Usage, "--addr is HOST:PORT, as in %s, not %s", campaign.UsualAddress, refusal.Quote(address))
	}
	switch ip, _ := netip.ParseAddr(host); {
	case config.LAN && (config.Address == "" || host == ""):
		host = "0.0.0.0"
	case host == "" || strings.EqualFold(host, "localhost"):
		host = "127.0.0.1"
	case !config.LAN && !ip.IsLoopback():
		return nil, refusal.New(refusal.Usage, "%s could be reached from other devices: add --lan if you mean that, or use 127.0.0.1", refusal.Quote(host))
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil && config.Address == "" {
		listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return nil, refusal.New(refusal.Failed, "%v: choose another with --addr", err)
	}
	machine, _ := os.Hostname()
	n := &network{
		handler: handler, listener: listener, bound: netip.MustParseAddrPort(listener.Addr().String()),
		names: []string{"localhost", host, machine, machine + ".local"},
	}
	n.main = n.newServer()
	if err := n.setOpen(config.LAN); err != nil {
		n.close()
		return nil, err
	}
	return n, nil
}

// newServer has no write timeout, since streams and slow questions set their own.
func (n *network) newServer() *http.Server {
	return &http.Server{Handler: n.handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
}

func (n *network) serve(ctx context.Context) error {
	n.main.BaseContext = func(net.Listener) context.Context { return ctx }
	if err := n.main.Serve(n.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (n *network) shutDown(grace context.Context) {
	_ = n.main.Shutdown(grace)
	n.close()
}

func (n *network) close() {
	_ = n.setOpen(false)
	_ = n.main.Close()
	_ = n.listener.Close()
}

// setOpen lets other devices in, or shuts them out.
func (n *network) setOpen(open bool) error {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.extra != nil {
		_ = n.extra.Close()
	}
	if n.open, n.extra = false, nil; open && n.bound.Addr().IsLoopback() {
		n.extra = n.newServer()
		for _, address := range lanAddresses() {
			listener, err := net.Listen("tcp", netip.AddrPortFrom(address, n.bound.Port()).String())
			if err != nil {
				return refusal.New(refusal.Failed, "%v: start again with another --addr", err)
			}
			go func(extra *http.Server) { _ = extra.Serve(listener) }(n.extra)
		}
	}
	n.open = open
	return nil
}

func (n *network) isOpen() bool {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return n.open
}

// lanAddresses are this computer's, with those of a home network first, since containers and VPNs tend to use the others.
var lanAddresses = func() []netip.Addr {
	all, _ := net.InterfaceAddrs()
	var home, others []netip.Addr
	for _, address := range all {
		prefix, _ := netip.ParsePrefix(address.String())
		switch ip := prefix.Addr(); {
		case !ip.Is4() || !ip.IsPrivate():
		case ip.As4()[0] == 192:
			home = append(home, ip)
		default:
			others = append(others, ip)
		}
	}
	slices.SortFunc(others, netip.Addr.Compare)
	return append(home, others...)
}

// own is the address for this computer's browser.
func (n *network) own() string {
	if n.bound.Addr().IsUnspecified() {
		return net.JoinHostPort("127.0.0.1", n.port())
	}
	return n.bound.String()
}

func (n *network) port() string { return strconv.Itoa(int(n.bound.Port())) }

// reachable lists the addresses that other devices can use just now.
func (n *network) reachable() []string {
	if !n.isOpen() {
		return nil
	}
	if ip := n.bound.Addr(); !ip.IsLoopback() && !ip.IsUnspecified() {
		return []string{n.bound.String()}
	}
	var all []string
	for _, address := range lanAddresses() {
		all = append(all, net.JoinHostPort(address.String(), n.port()))
	}
	return all
}

// shared is the address for invitations.
func (n *network) shared() string { return append(n.reachable(), n.own())[0] }

// admits checks where a request came from, and that it was not led here by a stranger's DNS name.
func (n *network) admits(r *http.Request) error {
	if from, _ := netip.ParseAddrPort(r.RemoteAddr); !from.Addr().IsLoopback() && from.Addr() != n.bound.Addr() && !n.isOpen() {
		return refusal.New(refusal.Forbidden, "the table is closed to other devices: ask the GM to let phones in")
	}
	host := r.Host
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	_, err := netip.ParseAddr(strings.Trim(host, "[]"))
	if err != nil && !slices.ContainsFunc(n.names, func(name string) bool { return strings.EqualFold(name, host) }) {
		return refusal.New(refusal.Forbidden, "this table does not answer to the name %s: use the address in your link", refusal.Quote(host))
	}
	return nil
}
