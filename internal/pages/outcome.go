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

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/report"
)

const (
	// pulseEvery lets a page tell slow work from a connection that hangs.
	pulseEvery = time.Second
	// mostAnswered is far more than all pages can have in doubt at once.
	mostAnswered = 2000
)

// outcome is what static/commands.js shows. A line of the reply with no Kind only says how far the work has got.
type outcome struct {
	// Kind is done, preview, answer, refused or anyway.
	Kind  string        `json:"kind,omitempty"`
	Title string        `json:"title,omitempty"`
	HTML  template.HTML `json:"html,omitempty"`
	// Fields are the stats for want of which it was refused.
	Fields []string `json:"fields,omitempty"`
	// Bleeding names those whom the page can offer to stanch.
	Bleeding []string `json:"bleeding,omitempty"`
	// Word is what was refused, as it was typed, and Mend what was probably meant.
	Word  string  `json:"word,omitempty"`
	Mend  string  `json:"mend,omitempty"`
	Share float64 `json:"share,omitempty"`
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
	told *outcome
}

func (a *Answered) answerFor(v *Request) *answer {
	key := v.Header.Get("Idempotency-Key")
	if key == "" || len(key) > MostKeyBytes {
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
	w.Header().Set("Content-Type", "application/x-ndjson")
	var thousandths atomic.Int64
	v.Progress = func(done, total int64) { thousandths.Store(int64(1000 * float64(done) / float64(max(total, 1)))) }
	lines, finished := json.NewEncoder(w), make(chan outcome, 1)
	go func() { finished <- a.play(v, given) }()
	pulse := time.NewTicker(pulseEvery)
	defer pulse.Stop()
	for {
		select {
		case shown := <-finished:
			_ = lines.Encode(shown)
			return nil
		case <-pulse.C:
			_ = lines.Encode(outcome{Share: float64(thousandths.Load()) / 1000})
			_ = http.NewResponseController(w).Flush()
		}
	}
}

func (a *Answered) play(v *Request, given pageCommand) (shown outcome) {
	// The server's own guard against a panic covers only the handler's goroutine.
	defer func() {
		if fault := recover(); fault != nil {
			shown = refusedOutcome(fmt.Errorf("Recoup met a fault of its own, and changed nothing: %v", fault)) //nolint:staticcheck // It is a name.
		}
	}()
	kept := a.answerFor(v)
	kept.Lock()
	defer kept.Unlock()
	if kept.told != nil {
		return *kept.told
	}
	line, reply, err := v.Play(given.Command, given.Words)
	if shown = outcomeOf(line, reply, err); v.Context().Err() == nil && line.Verb != nil && line.Writes() {
		kept.told = &shown
	}
	return shown
}

// refusedOutcome leaves out advice about flags and settings, for which a page has buttons and fields.
func refusedOutcome(failed error) outcome {
	shown, refused := outcome{Kind: "refused"}, RefusalOf(failed)
	if danger, is := errors.AsType[*engine.Danger](failed); is {
		shown.Kind, refused.Message = "anyway", danger.Cause+": stanch or heal first, go on by round, or go anyway"
		shown.Bleeding = danger.Bleeding
	}
	if lack, is := errors.AsType[*engine.Lack](failed); is && lack.Error() == refused.Message {
		shown.Fields, refused.Message = lack.Stats, lack.Cause+": fill that in"
	}
	shown.Word, shown.Mend = refusal.Words(refused.Message)
	var err error
	if shown.HTML, err = render("refusal", refused); err != nil {
		shown.HTML = template.HTML(template.HTMLEscapeString(refused.Message))
	}
	return shown
}

func outcomeOf(line command.Line, reply console.Reply, failed error) (shown outcome) {
	if failed != nil {
		return refusedOutcome(failed)
	}
	switch {
	case line.DryRun():
		shown.Kind = "preview"
	case line.Writes():
		shown.Kind = "done"
	default:
		shown.Kind, shown.Title = "answer", line.Verb.Summary
	}
	switch reply := reply.(type) {
	case console.Changed:
		if reply.DryRun && reply.Passed > 0 {
			shown.HTML, failed = render("passage", passage{reply.Entry})
		} else {
			shown.HTML, failed = render("entry", reply.Entry)
		}
	case console.Why:
		shown.HTML, failed = render("why", reply.Why)
	case console.Recap:
		shown.Title = "The evening so far"
		shown.HTML, failed = render("recap", reply)
	default:
		// The command bar's other questions are answered as the terminal would, in columns.
		shown.HTML, failed = render("terminal", report.Plain(reply.Text()))
	}
	if failed != nil {
		shown.HTML = template.HTML(template.HTMLEscapeString(failed.Error()))
	}
	return shown
}
