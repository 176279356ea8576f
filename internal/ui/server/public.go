package server

import (
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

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
