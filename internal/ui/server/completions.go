package server

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

type Completions struct {
	Usage       string       `json:"usage,omitempty" doc:"The verb's usage, once the line has one"`
	Completions []Completion `json:"completions"`
}

type Completion struct {
	Word    string `json:"word"`
	Line    string `json:"line" doc:"The whole line with this word"`
	Summary string `json:"summary,omitempty"`
}

func getCompletions(req *pages.Request) (found Completions, err error) {
	c, err := req.Campaign()
	if err != nil {
		return found, err
	}
	read := c.State
	first, _, _ := strings.Cut(strings.TrimSpace(req.FormValue("line")), " ")
	if verb, _ := command.Lookup(first); verb != nil && verb.Bestiary && req.IsGM() {
		read = c.StateWithBestiary
	}
	state, err := read(req.Context())
	if err != nil {
		return found, err
	}
	if !req.IsGM() {
		you, err := campaign.PlayerOf(state, req.Player)
		if err != nil {
			return found, err
		}
		state = state.AsKnownTo(you)
	}
	return complete(state, req.FormValue("line"), func(verb *command.Verb) bool { return req.IsGM() || verb.Players })
}

func complete(state *engine.State, line string, allowed func(*command.Verb) bool) (Completions, error) {
	found := Completions{Completions: []Completion{}}
	// A letter on the end makes an empty last word count, and a quote closes one that is still open.
	words, err := command.Words(line + "x")
	if err != nil && len(line) < limits.LineBytes {
		words, err = command.Words(line + `x"`)
	}
	if err != nil || len(words) == 0 {
		return found, err
	}
	before, partial := words[:len(words)-1], strings.TrimSuffix(words[len(words)-1], "x")
	var start string
	for _, word := range before {
		start += phrase.Typed(word) + " "
	}
	if len(before) > 0 {
		verb, _ := command.Lookup(before[0])
		if verb == nil || !allowed(verb) {
			return found, nil
		}
		found.Usage = verb.Usage()
	}
	for _, word := range command.Complete(state, before, partial).Words {
		completion := Completion{Word: word, Line: start + phrase.Typed(word)}
		if !strings.HasSuffix(word, "=") {
			completion.Line += " "
		}
		if len(before) == 0 {
			verb, _ := command.Lookup(word)
			if !allowed(verb) {
				continue
			}
			completion.Summary = verb.Summary
		}
		found.Completions = append(found.Completions, completion)
	}
	return found, nil
}
