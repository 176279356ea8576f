package command

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// watches reads A,B+C,D:3h, in which none is a watch that nobody keeps.
func (b *binder) watches(text string) (watches []engine.Watch) {
	var watch engine.Watch
	parts := b.cast.split(text, func(text string) *engine.Character {
		if name, length := b.cutLength(text); length == "" || gametime.Resembles(length) {
			return b.cast.named(name)
		}
		return nil
	})
	for i, part := range parts {
		name, length := b.cutLength(part.text)
		if length != "" {
			if watch.Length = b.duration(length); watch.Length == 0 {
				fail(usererror.New(usererror.Invalid, "the watch %s has no length: give it one, or leave it out",
					usererror.Quote(part.text)))
			}
		}
		if !strings.EqualFold(strings.TrimSpace(name), ruleset.None) || b.cast.named(name) != nil {
			watch.Sentries = append(watch.Sentries, engine.IDs(must(b.cast.resolve(name)))...)
		}
		if part.separator != '+' || i == len(parts)-1 {
			watches, watch = append(watches, watch), engine.Watch{}
		}
	}
	if len(watches) == 0 {
		fail(b.Verb.Misused("the watches name nobody"))
	}
	return watches
}

func (b *binder) cutLength(text string) (name, length string) {
	i := strings.LastIndex(text, ":")
	if i < 0 || b.cast.named(text) != nil {
		return text, ""
	}
	return text[:i], text[i+1:]
}
