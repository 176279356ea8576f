package durability_test

import (
	"flag"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var programs = flag.String("programs", "", "an earlier build of recoup and this one, as OLD,NEW, for BenchmarkAgainstRelease")

// BenchmarkAgainstRelease times whole processes of two builds, turn about, on a fifth-edition table of six and eight monsters.
// Fifth edition has the largest rules, which every command reads. It reports the medians of the processor's time.
func BenchmarkAgainstRelease(b *testing.B) {
	builds := strings.Split(*programs, ",")
	if len(builds) != 2 {
		b.Skip("give -programs OLD,NEW")
	}
	folders := []string{b.TempDir(), b.TempDir()}
	run := func(b *testing.B, build int, line string) float64 {
		process := exec.Command(builds[build], strings.Fields(line)...)
		process.Dir, process.Env = folders[build], []string{"HOME=" + folders[build]}
		if out, err := process.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v: %s", line, err, out)
		}
		return (process.ProcessState.UserTime() + process.ProcessState.SystemTime()).Seconds() * 1000
	}
	for build, wizard := range []string{"level=5 slot1=4 slot2=3 slot3=2", "wizard=5"} {
		for _, line := range []string{"new 5e@2024", "add Hero --count 6 hits=90000 " + wizard, "add Ogre --count 8"} {
			run(b, build, line)
		}
	}
	for _, line := range []string{"status", "damage Hero-1 1"} {
		b.Run(strings.Fields(line)[0], func(b *testing.B) {
			var old, fresh []float64
			for b.Loop() {
				old, fresh = append(old, run(b, 0, line)), append(fresh, run(b, 1, line))
			}
			slices.Sort(old)
			slices.Sort(fresh)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(old[b.N/2], "ms/old")
			b.ReportMetric(fresh[b.N/2], "ms/new")
			b.ReportMetric(fresh[b.N/2]/old[b.N/2], "new/old")
		})
	}
}
