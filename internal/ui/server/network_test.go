package server

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
)

func TestOtherDevicesAreAdmittedOnlyWhileTheTableIsOpen(t *testing.T) {
	request := httptest.NewRequest(http.MethodGet, "http://192.168.1.2:7420/", nil)
	request.RemoteAddr = "192.168.1.9:50000"
	for _, open := range []bool{false, true} {
		n := &network{bound: netip.MustParseAddrPort("0.0.0.0:7420"), open: open}
		if err := n.admits(request); (err == nil) != open {
			t.Errorf("open is %t, and the answer is %v", open, err)
		}
	}
}
