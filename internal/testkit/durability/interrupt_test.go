package durability_test

import (
	"bufio"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
)

// endlessRules would take many seconds over a week, and stay within the limit on steps.
const endlessRules = `format = 1
extends = "rm2"
name = "Slow"
[rule.slow]
pool = "hits"
during = ["active"]
amount = "min(1, 1000d6)"
per = "1s"
pay = "period"
`

func TestCtrlCDuringSlowWorkCommitsNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent an interrupt there")
	}
	f := withParty(t)
	f.check(os.WriteFile(f.path("slow.toml"), []byte(endlessRules), 0o666))
	f.must("adopt slow.toml")
	f.must(blow(900_000))

	slow := f.command("active", "4d", "--no-sleep")
	errs, err := slow.StderrPipe()
	f.check(err)
	f.check(slow.Start())
	defer slow.Process.Kill() //nolint:errcheck // It has most often ended.
	said := bufio.NewReader(errs)
	if progress, _ := said.ReadString('\n'); !strings.Contains(progress, "% done") {
		t.Fatalf("got %q, want progress", progress)
	}
	f.must("status")
	f.must(blow(1))
	before := f.contents()

	f.check(slow.Process.Signal(os.Interrupt))
	last, err := io.ReadAll(said)
	f.check(err)
	if slow.Wait() == nil || !strings.Contains(string(last), "nothing was changed") {
		t.Errorf("it ended with %v: %s", slow.ProcessState, last)
	}
	f.unchangedSince(before)
}
