package browser

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Firefox opens the GM's link in Firefox, on a laptop. Such a page can go, click, type and look, and no more.
func (table *Table) Firefox() *Page {
	t := table.t
	t.Helper()
	if testing.Short() {
		t.Skip("browser tests are left out by -short")
	}
	path := firstOnPath(os.Getenv("FIREFOX"), "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
	if path == "" && os.Getenv("CI") == "true" {
		t.Fatal("no Firefox was found, and CI must run its test")
	} else if path == "" {
		t.Skip("no Firefox was found: install one, or name it in $FIREFOX")
	}
	profile := t.TempDir()
	table.check(os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", 0);`), 0o600))
	process := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile,
		"--width", fmt.Sprint(Laptop.Width), "--height", fmt.Sprint(Laptop.Height))
	process.Env = append(os.Environ(), "HOME="+profile)
	table.check(process.Start())
	browser := &marionette{}
	t.Cleanup(func() {
		// One that quits by itself has also stopped writing to its profile.
		if browser.connection == nil || browser.call("Marionette:Quit", "{}", nil) != nil {
			_ = process.Process.Kill()
		}
		_ = process.Wait()
	})
	table.await("Firefox never listened", func() bool {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil {
			browser.connection, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err == nil
	})
	browser.reader = bufio.NewReader(browser.connection)
	_, err := browser.read()
	table.check(cmp.Or(err, browser.call("WebDriver:NewSession", "{}", nil)))
	page := &Page{t: t, table: table, screen: Laptop, driver: browser}
	page.Go(table.URL + "/?token=" + table.Token)
	return page
}

// marionette speaks Firefox's own protocol, which needs no other program: each message is its length, a colon and JSON.
type marionette struct {
	connection net.Conn
	reader     *bufio.Reader
	sent       int
}

func (m *marionette) read() ([]byte, error) {
	if err := m.connection.SetDeadline(time.Now().Add(2 * patience)); err != nil {
		return nil, err
	}
	prefix, err := m.reader.ReadString(':')
	if err != nil {
		return nil, err
	}
	length, err := strconv.Atoi(strings.TrimSuffix(prefix, ":"))
	if err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err = io.ReadFull(m.reader, message)
	return message, err
}

// call takes its parameters as JSON. text, if not nil, gets the value of the answer.
func (m *marionette) call(command, parameters string, text *string) error {
	m.sent++
	request := fmt.Sprintf(`[0,%d,%q,%s]`, m.sent, command, parameters)
	if _, err := fmt.Fprintf(m.connection, "%d:%s", len(request), request); err != nil {
		return err
	}
	message, err := m.read()
	var parts [4]json.RawMessage
	if err = cmp.Or(err, json.Unmarshal(message, &parts)); err != nil {
		return err
	}
	if string(parts[2]) != "null" {
		return fmt.Errorf("%s: %s", command, parts[2])
	}
	if text == nil {
		return nil
	}
	return json.Unmarshal(parts[3], &struct{ Value *string }{text})
}

func (m *marionette) navigate(address string) error {
	return m.call("WebDriver:Navigate", `{"url":`+quoted(address)+`}`, nil)
}

func (m *marionette) evaluate(expression string) (text string, err error) {
	err = m.call("WebDriver:ExecuteScript", `{"args":[],"script":`+quoted("return String("+expression+")")+`}`, &text)
	return text, err
}

func (m *marionette) perform(device, actions string) error {
	return m.call("WebDriver:PerformActions", fmt.Sprintf(`{"actions":[{"type":%q,"id":%[1]q,"actions":[%s]}]}`, device, actions), nil)
}

func (m *marionette) click(x, y float64) error {
	return m.perform("pointer", fmt.Sprintf(
		`{"type":"pointerMove","x":%.0f,"y":%.0f},{"type":"pointerDown","button":0},{"type":"pointerUp","button":0}`, x, y))
}

func (m *marionette) press(key rune) error {
	// WebDriver has codes of its own for the keys that are no letter.
	value := quoted(cmp.Or(map[rune]string{'\r': "\uE006", '\t': "\uE004", '\x1b': "\uE00C"}[key], string(key)))
	return m.perform("key", `{"type":"keyDown","value":`+value+`},{"type":"keyUp","value":`+value+`}`)
}
