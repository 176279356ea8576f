package server_test

import (
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
)

// inOwnNetwork runs the test again in a network namespace that has nothing but loopback, and reports whether this is that run.
func inOwnNetwork(t *testing.T) bool {
	t.Helper()
	if os.Getenv("RECOUP_TEST_OWN_NETWORK") != "" {
		return true
	}
	if out, err := exec.Command("unshare", "-rn", "ip", "link", "add", "type", "veth").CombinedOutput(); err != nil {
		t.Skipf("this system gives no network namespace with adapters: %v: %s", err, out)
	}
	again := exec.CommandContext(t.Context(), "unshare", "-rn", os.Args[0], "-test.run", "^"+t.Name()+"$")
	again.Env = append(os.Environ(), "RECOUP_TEST_OWN_NETWORK=yes")
	if out, err := again.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
	return false
}

func TestLinksFollowTheComputerFromNetworkToNetwork(t *testing.T) {
	if !inOwnNetwork(t) {
		return
	}
	ip := func(lines ...string) {
		t.Helper()
		for _, line := range lines {
			if out, err := exec.Command("ip", strings.Fields(line)...).CombinedOutput(); err != nil {
				t.Fatalf("ip %s: %v: %s", line, err, out)
			}
		}
	}
	ip("link set lo up")
	for name, address := range map[string]string{
		"off": "192.168.0.2", "unplugged": "192.168.0.3", "taken": "192.168.0.4", "wifi": "10.1.0.5", "hotspot": "100.72.0.6",
	} {
		ip("link add name "+name+" type veth peer name "+name+"-far", "address add "+address+"/32 dev "+name)
	}
	ip("link set unplugged up", "link set taken up", "link set taken-far up", "link set wifi up", "link set wifi-far up")
	table := smallTable(t)
	port := strings.TrimPrefix(table.URL, "http://127.0.0.1")
	defer must(net.Listen("tcp", "192.168.0.4"+port)).Close()
	wantAnswer(t, "the switch", table.Send(table.Token, "POST", "/players/phones?open=yes", ""), 200, "Shut phones out")

	wantLinksAt := func(address string) {
		t.Helper()
		phone := *table
		phone.URL = "http://" + address + port
		var invited dispatch.Invited
		for try := 0; !strings.HasPrefix(invited.URL, phone.URL); try++ {
			time.Sleep(100 * time.Millisecond)
			if try == 200 {
				t.Fatalf("wanted a link at %s, got %s", address, invited.URL)
			}
			invited = table.Do("invite Aria").(dispatch.Invited)
		}
		wantAnswer(t, address, phone.Get(invited.Token, "/api/v1/status"), 200, "Aria")
	}
	wantLinksAt("10.1.0.5")
	wantAnswer(t, "on Wi-Fi", table.Get(table.Token, "/players"), 200, "At 10.1.0.5"+port+", and")
	ip("link set wifi down")
	wantLinksAt("127.0.0.1")
	ip("link set hotspot up", "link set hotspot-far up")
	wantLinksAt("100.72.0.6")
	wantAnswer(t, "on the hotspot", table.Get(table.Token, "/players"), 200, "At 100.72.0.6"+port+", and")
}
