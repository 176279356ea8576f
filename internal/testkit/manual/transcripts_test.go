package manual_test

import (
	"bufio"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
)

// checkout is a folder that holds the examples, as a reader's clone does.
func checkout(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(root, "examples"))); err != nil {
		t.Fatal(err)
	}
	return folder
}

func recoup(t *testing.T, folder, arguments string) *exec.Cmd {
	t.Helper()
	words, err := command.Words(arguments)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "recoup", words...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "RECOUP_FILE=")
	return cmd
}

// transcript also matches a block whose fence names a file, as in "toml house.toml": the reader is to write that.
// After "toml +house.toml", the reader is to add it to the end.
var transcript = regexp.MustCompile("(?s)```(?:console|\\w+ (\\S+))\n(.*?)```")

// TestTranscriptsAreWhatRecoupPrints plays each page's console blocks in order, in one folder.
func TestTranscriptsAreWhatRecoupPrints(t *testing.T) {
	for _, page := range pages(t) {
		if !strings.Contains(read(t, page), "```console") {
			continue
		}
		folder, written := checkout(t), map[string]string{}
		keepCurrent(t, page, transcript.ReplaceAllStringFunc(read(t, page), func(block string) string {
			if file := transcript.FindStringSubmatch(block); file[1] != "" {
				name, adds := strings.CutPrefix(file[1], "+")
				if !adds {
					written[name] = ""
				}
				written[name] += file[2]
				if err := os.WriteFile(filepath.Join(folder, name), []byte(written[name]), 0o666); err != nil {
					t.Fatal(err)
				}
				return block
			}
			played := "```console\n"
			for line := range strings.Lines(block) {
				if arguments, typed := strings.CutPrefix(line, "$ recoup "); typed {
					// A refusal is part of the transcript, so the output tells of any failure.
					output, _ := recoup(t, folder, arguments).CombinedOutput()
					played += line + string(output)
				}
			}
			return played + "```"
		}))
	}
}

var goRun = regexp.MustCompile(`(?m)^go run \./cmd/recoup (.*)$`)

func TestTheReadmesCommandsWork(t *testing.T) {
	lines := goRun.FindAllStringSubmatch(read(t, "README.md"), -1)
	if len(lines) < 2 {
		t.Fatal("the README no longer shows serve and run")
	}
	for _, line := range lines {
		if strings.HasPrefix(line[1], "serve") {
			checkServes(t, recoup(t, checkout(t), "serve --no-open --addr 127.0.0.1:0"))
		} else if output, err := recoup(t, checkout(t), line[1]).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", line[0], err, output)
		}
	}
}

func checkServes(t *testing.T, serve *exec.Cmd) {
	t.Helper()
	output, err := serve.StdoutPipe()
	if err == nil {
		err = serve.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = serve.Process.Kill(), serve.Wait() }()
	address, _ := bufio.NewReader(output).ReadString('\n')
	jar, _ := cookiejar.New(nil)
	response, err := (&http.Client{Jar: jar}).Get(strings.TrimSpace(address))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Errorf("the first page answered %s", response.Status)
	}
}
