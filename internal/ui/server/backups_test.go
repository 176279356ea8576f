package server

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parse(t *testing.T, text string) command.Line {
	t.Helper()
	line, err := command.Parse(text)
	check(t, err)
	return line
}

func charactersIn(t *testing.T, file string) int {
	t.Helper()
	c, err := campaign.Open(t.Context(), file)
	check(t, err)
	defer c.Close()
	state, err := c.State(t.Context())
	check(t, err)
	return len(state.Characters)
}

func TestTheDaysBackupIsRenewedByTheClockAndAtTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		file := filepath.Join(folder, "a.recoup")
		c, _, err := campaign.Create(t.Context(), file, parse(t, "new rm2"), files.Upload{})
		check(t, err)
		defer c.Close()
		add := func(name string) {
			_, err := c.Do(t.Context(), campaign.Request{Role: campaign.GM, Line: parse(t, "add "+name+" hits=9"), Files: files.Upload{}})
			check(t, err)
		}
		b := newBackups()
		wantKept := func(when string, want int) {
			t.Helper()
			synctest.Wait()
			check(t, b.lastFault())
			kept, _ := filepath.Glob(filepath.Join(folder, "recoup-backups", "*"))
			if len(kept) != 1 {
				t.Fatalf("%s the backups are %q", when, kept)
			}
			if got := charactersIn(t, kept[0]); got != want {
				t.Errorf("%s the backup has %d characters, want %d", when, got, want)
			}
		}
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		var running sync.WaitGroup
		running.Go(func() { b.run(ctx) })
		b.watch(file)
		wantKept("on opening", 0)
		add("Aria")
		time.Sleep(backUpEvery - time.Second)
		wantKept("just before it is due", 0)
		time.Sleep(time.Second)
		wantKept("when it is due", 1)
		add("Brann")
		stop()
		running.Wait()
		wantKept("at the end", 2)
	})
}

// idleServer has an empty folder of campaigns, and answers only what is handed to its routes.
func idleServer(t *testing.T) *Server {
	s, err := Listen(t.Context(), Config{Folder: t.TempDir(), Address: "127.0.0.1:0"})
	check(t, err)
	t.Cleanup(func() {
		s.network.close()
		check(t, s.holder.close())
	})
	return s
}

func (s *Server) uploadOf(content []byte) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/start/upload?name=old.recoup", bytes.NewReader(content))
	r.Header.Set("Authorization", "Bearer "+s.token)
	return r
}

func TestAnUploadPastTheLimitIsRefusedAndLeavesNothing(t *testing.T) {
	s, spool := idleServer(t), t.TempDir()
	t.Setenv("TMPDIR", spool)
	content := bytes.Repeat([]byte("x"), 5000)

	declared, request := httptest.NewRecorder(), s.uploadOf(content)
	request.ContentLength = limits.BackupBytes + 1
	s.routes().ServeHTTP(declared, request)
	if unread, _ := io.ReadAll(request.Body); len(unread) != len(content) {
		t.Error("a body that was declared too large was read")
	}

	// One of no stated length is cut off as it is read. A smaller limit spares writing the real one to the disk.
	undeclared, request := httptest.NewRecorder(), s.uploadOf(content)
	request.ContentLength = -1
	limited := http.MaxBytesReader(undeclared, request.Body, int64(len(content)-1))
	host := &pages.Request{Role: campaign.GM, Host: true, Request: request, Server: s}
	if err := pages.OpenUpload(undeclared, host, limited); err != nil {
		fail(undeclared, request, err)
	}

	for _, answer := range []*httptest.ResponseRecorder{declared, undeclared} {
		if !strings.Contains(answer.Body.String(), "the limit for a backup is 1024 MB") {
			t.Errorf("got %d: %s", answer.Code, answer.Body)
		}
	}
	for _, folder := range []string{s.catalogue.Folder, spool} {
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%v was left", left)
		}
	}
}

func TestAnUploadInFormat1OpensWholeAndPlaysOn(t *testing.T) {
	s := idleServer(t)
	content, err := os.ReadFile("../../app/campaign/testdata/format-1/campaign.recoup")
	check(t, err)
	answer := httptest.NewRecorder()
	s.routes().ServeHTTP(answer, s.uploadOf(content))
	c, err := s.Campaign(t.Context())
	if err != nil {
		t.Fatalf("%v, after %s", err, answer.Body)
	}
	entry, err := c.Do(t.Context(), campaign.Request{Role: campaign.GM, Line: parse(t, "undo"), Files: files.Upload{}})
	check(t, err)
	if entry.Number != 38 || entry.Target != 31 {
		t.Errorf("the undo is entry %d, of entry %d", entry.Number, entry.Target)
	}
	if news := s.Served().News; !strings.Contains(news, "no links") {
		t.Errorf("the GM is told %q", news)
	}
	if got := charactersIn(t, filepath.Join(s.catalogue.Folder, "old.recoup")); got != 5 {
		t.Errorf("it has %d characters", got)
	}
	if listed, err := s.catalogue.List(t.Context()); err != nil || len(listed) != 1 {
		t.Errorf("the list is %+v (%v)", listed, err)
	}
}
