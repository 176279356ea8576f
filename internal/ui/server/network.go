package server

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// network is the server's sockets: the first one, and those that the GM's switch opens for phones.
type network struct {
	handler  http.Handler
	listener net.Listener
	bound    netip.AddrPort
	main     *http.Server
	// names are those that a Host header may hold, besides addresses.
	names []string
	// public is the origin at which a proxy offers the table, or nil.
	public *url.URL

	mutex sync.Mutex
	open  bool
	// extra has a server for each adapter's address, while the first socket is on loopback and the table is open.
	extra map[netip.Addr]*http.Server
}

func listen(config Config, handler http.Handler) (*network, error) {
	public, err := parsePublic(config.PublicURL)
	if err != nil {
		return nil, err
	}
	host, port, err := config.hostAndPort()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	// A proxy would not find the table on another port.
	if err != nil && config.Address == "" && public == nil {
		listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return nil, usererror.New(usererror.Failed, "%v: choose another with --addr", err)
	}
	machine, _ := os.Hostname()
	n := &network{
		handler: handler, listener: listener, bound: netip.MustParseAddrPort(listener.Addr().String()),
		names: []string{"localhost", host, machine, machine + ".local"}, public: public, extra: map[netip.Addr]*http.Server{},
	}
	n.main = n.newServer()
	if err := n.SetOpen(config.LAN); err != nil {
		n.close()
		return nil, err
	}
	return n, nil
}

// hostAndPort refuses an address that would let other devices in unasked.
func (c Config) hostAndPort() (host, port string, err error) {
	address := cmp.Or(c.Address, campaign.UsualAddress)
	host, port, err = net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", "",
			usererror.New(usererror.Usage, "--addr is HOST:PORT, as in %s, not %s", campaign.UsualAddress, usererror.Quote(address))
	}
	switch ip, _ := netip.ParseAddr(host); {
	case c.LAN && (c.Address == "" || host == ""):
		host = "0.0.0.0"
	case host == "" || strings.EqualFold(host, "localhost"):
		host = "127.0.0.1"
	case !c.LAN && !ip.IsLoopback():
		return "", "", usererror.New(usererror.Usage,
			"%s could be reached from other devices: add --lan if you mean that, or use 127.0.0.1", usererror.Quote(host))
	}
	return host, port, nil
}

// newServer has no write timeout, since streams and slow questions set their own.
func (n *network) newServer() *http.Server {
	return &http.Server{
		Handler: n.handler, MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
	}
}

func (n *network) close() {
	_ = n.SetOpen(false)
	_ = n.main.Close()
	_ = n.listener.Close()
}

// SetOpen lets other devices in, or shuts them out. It fails only if there are adapters and none can be listened on.
func (n *network) SetOpen(open bool) error {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.open = open
	if listening, err := n.followAdapters(); len(listening) == 0 && err != nil {
		n.open = false
		return usererror.New(usererror.Failed, "%v: start again with another --addr", err)
	}
	return nil
}

// followAdapters listens on the addresses that this computer has now and on no others, and gives those that work.
// The mutex must be held.
func (n *network) followAdapters() (listening []netip.Addr, failed error) {
	var wanted []netip.Addr
	if n.open {
		wanted = lanAddresses()
	}
	switch first := n.bound.Addr(); {
	case first.IsUnspecified():
		return wanted, nil
	case n.open && !first.IsLoopback():
		return []netip.Addr{first}, nil
	}
	for address, server := range n.extra {
		if !slices.Contains(wanted, address) {
			_ = server.Close()
			delete(n.extra, address)
		}
	}
	for _, address := range wanted {
		if n.extra[address] == nil {
			listener, err := net.Listen("tcp", netip.AddrPortFrom(address, n.bound.Port()).String())
			if err != nil {
				failed = err
				continue
			}
			server := n.newServer()
			n.extra[address] = server
			go func() { _ = server.Serve(listener) }()
		}
		listening = append(listening, address)
	}
	return listening, failed
}

func (n *network) IsOpen() bool {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return n.open
}

// own is the address for the GM's browser.
func (n *network) own() string {
	switch {
	case n.public != nil:
		return n.public.String()
	case n.bound.Addr().IsUnspecified():
		return net.JoinHostPort("127.0.0.1", n.port())
	}
	return n.bound.String()
}

func (n *network) port() string { return strconv.Itoa(int(n.bound.Port())) }

// Reachable lists the addresses that other devices can use just now, as campaign.Link takes them.
func (n *network) Reachable() []string {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	listening, _ := n.followAdapters()
	if n.public != nil {
		return []string{n.public.String()}
	}
	return lists.Map(listening, func(address netip.Addr) string { return netip.AddrPortFrom(address, n.bound.Port()).String() })
}

// LinkAddress is the address for invitations.
func (n *network) LinkAddress() string {
	if all := n.Reachable(); len(all) > 0 {
		return all[0]
	}
	return n.own()
}

// parsePublic gives an address as a browser writes it in an Origin header, or nil for "".
func parsePublic(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	refuse := func(why string) (*url.URL, error) {
		return nil, usererror.New(usererror.Usage, "--public-url cannot be %s: %s", usererror.Quote(text), why)
	}
	given, err := url.Parse(strings.ToLower(strings.TrimSpace(text)))
	if err != nil || given.Scheme != "https" || given.Hostname() == "" {
		return refuse("give the proxy's HTTPS address, as in https://table.example.org")
	}
	if given.User != nil || strings.Trim(given.Path, "/") != "" || given.RawQuery != "" || given.Fragment != "" {
		return refuse("the table needs a host of its own, with nothing after the name but a port")
	}
	if strings.ContainsFunc(given.Host, func(r rune) bool { return r > unicode.MaxASCII }) {
		return refuse("write the name in its xn-- form, as browsers send it")
	}
	host := strings.TrimSuffix(given.Host, ":"+given.Port())
	if given.Port() != "" {
		port, err := strconv.ParseUint(given.Port(), 10, 16)
		if err != nil || port == 0 {
			return refuse("a port is from 1 to 65535")
		}
		if port != 443 {
			host += ":" + strconv.FormatUint(port, 10)
		}
	}
	return &url.URL{Scheme: "https", Host: host}, nil
}
