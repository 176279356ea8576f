package pages

import (
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

const (
	// pulseEvery lets a page tell slow work from a connection that hangs.
	pulseEvery = time.Second
	// mostAnswered is far more than all pages can have in doubt at once.
	mostAnswered = 2000
)

var errTapWaits = usererror.New(usererror.Conflict,
	"this page's campaign is no longer open: what you entered waits until it is opened again")

// commandResult is what static/commands.js shows.
type commandResult struct {
	// Kind is done, preview, answer, refused, anyway, or moved for a command that was held back because the game has moved on.
	Kind  string        `json:"kind,omitempty"`
	Title string        `json:"title,omitempty"`
	HTML  template.HTML `json:"html,omitempty"`
	// Fields are the flags and settings for which it was refused.
	Fields []string `json:"fields,omitempty"`
	usererror.Detail
	Fixes []usererror.Fix `json:"fixes,omitempty"`
	// Before and After are the game's stamps on each side of a command that is done.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// Answered remembers what pages were told. The campaign keeps the keys of the commands that it played, but a
// refusal must stand too: else a copy of the request that was held up on its way could be played after all.
type Answered struct {
	mutex sync.Mutex
	byKey map[string]*answer
	order []string
}

// answer is locked while its command is being played.
type answer struct {
	sync.Mutex
	told *commandResult
}

func (a *Answered) answerFor(v *Request) *answer {
	key := v.Header.Get("Idempotency-Key")
	if key == "" || len(key) > limits.KeyBytes {
		return &answer{}
	}
	key = fmt.Sprint(v.Player, "/", key)
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.byKey == nil {
		a.byKey = map[string]*answer{}
	}
	if a.byKey[key] == nil {
		a.byKey[key], a.order = &answer{}, append(a.order, key)
	}
	if len(a.order) > mostAnswered {
		delete(a.byKey, a.order[0])
		a.order = a.order[1:]
	}
	return a.byKey[key]
}

// Do runs a page's command. A refusal is an outcome like any other.
func (a *Answered) Do(w http.ResponseWriter, v *Request) error {
	var given pageCommand
	if err := v.Decode(&given); err != nil {
		return err
	}
	if _, err := v.Campaign(); err != nil && !errors.Is(err, ErrNoCampaign) {
		return errTapWaits
	}
	shown := withProgress(w, v, pulseEvery, func() commandResult { return a.play(v, given) })
	// A command that was cut short because the server is stopping gets no answer, so that the page sends it again.
	if shown.Kind != "refused" || v.Context().Err() == nil {
		_ = json.NewEncoder(w).Encode(shown)
	}
	return nil
}

func (a *Answered) play(v *Request, given pageCommand) (shown commandResult) {
	// A page that got no answer would send the command again for ever.
	defer func() {
		if fault := recover(); fault != nil {
			shown = refusedResult(usererror.New(usererror.Failed, "Recoup met a fault of its own, and changed nothing: %v", fault))
		}
	}()
	kept := a.answerFor(v)
	kept.Lock()
	defer kept.Unlock()
	if kept.told != nil {
		return *kept.told
	}
	if help, wanted := v.helpFor(given.Line); wanted {
		return help
	}
	if given.Typed {
		given.Line = v.withNamesQuoted(given.Line)
	}
	if err := v.readBlow(&given); err != nil {
		return refusedResult(err)
	}
	before := v.stamp()
	if given.OnlyAt != "" && given.OnlyAt != before && !v.hasPlayed() {
		return commandResult{Kind: "moved"}
	}
	line, reply, err := v.Play(given.Command, given.Words)
	shown = v.resultOf(line, reply, err)
	if shown.Kind == "done" {
		shown.Before, shown.After = before, v.stamp()
	}
	if shown.Kind == "refused" && given.Typed {
		shown.HTML = refusalHTML(RefusalOf(err).Message)
	}
	if v.Context().Err() == nil && line.Verb != nil && line.Writes() {
		kept.told = &shown
	}
	return shown
}

// progress is a line that comes before the answer, and says how far the work has got.
type progress struct {
	Share float64 `json:"share"`
}

// withProgress starts a reply of JSON lines, and writes a progress at every interval while the work runs.
func withProgress[T any](w http.ResponseWriter, v *Request, interval time.Duration, work func() T) T {
	w.Header().Set("Content-Type", "application/x-ndjson")
	var thousandths atomic.Int64
	v.Progress = func(done, total int64) { thousandths.Store(int64(1000 * float64(done) / float64(max(total, 1)))) }
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(interval):
				// A page that has gone also ends the context, which the work looks at.
				_ = json.NewEncoder(w).Encode(progress{float64(thousandths.Load()) / 1000})
				_ = http.NewResponseController(w).Flush()
			}
		}
	}()
	// The send waits for a line that is being written.
	defer func() { stopped <- struct{}{} }()
	return work()
}
