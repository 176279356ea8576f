package browser

import (
	"bufio"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// ServeCopy serves a copy of a campaign's file.
func ServeCopy(t testing.TB, file string) *Table {
	t.Helper()
	table := &Table{t: t, File: filepath.Join(t.TempDir(), "campaign.recoup")}
	content, err := os.ReadFile(file)
	table.check(err)
	table.check(os.WriteFile(table.File, content, 0o600))
	table.start("127.0.0.1:0")
	t.Cleanup(func() { table.stop() })
	return table
}

// ServeProgram is Serve by a built program, which may be an earlier release. No word of a line holds a space.
func ServeProgram(t testing.TB, program string, lines ...string) *Table {
	t.Helper()
	table, folder := &Table{t: t}, t.TempDir()
	command := func(line string) *exec.Cmd {
		process := exec.Command(program, strings.Fields(line)...)
		process.Dir, process.Env = folder, []string{"HOME=" + folder}
		return process
	}
	for _, line := range lines {
		if out, err := command(line).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", line, err, out)
		}
	}
	server := command("serve --no-open --addr 127.0.0.1:0")
	out, err := server.StdoutPipe()
	table.check(err)
	table.check(server.Start())
	t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	first, err := bufio.NewReader(out).ReadString('\n')
	table.check(err)
	link, err := url.Parse(strings.TrimSpace(first))
	table.check(err)
	table.URL, table.Token = "http://"+link.Host, link.Query().Get("token")
	return table
}
