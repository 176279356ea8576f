package command

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// binder reads a line's words, and stops at the first fault so that each verb's row stays short.
type binder struct {
	Line
	state *engine.State
	cast  Cast
	files files.Source
	// player is nil for the GM.
	player *player
}

// IsAction reports whether Action can be called.
func (l Line) IsAction() bool { return l.Verb.build != nil && !l.lists() }

// Action gives what the GM's line means in a state. Names resolve among that state's characters, and files' names in the source.
func (l Line) Action(state *engine.State, source files.Source) (engine.Action, error) {
	return (&binder{Line: l, state: state, files: source}).action()
}

func (b *binder) action() (_ engine.Action, err error) {
	defer usererror.Catch(&err)
	b.cast = NewCast(b.state.Characters)
	return b.Verb.build(b), nil
}

// fail ends the reading, and does not return. Each exported function that reads a line turns it back into an error.
func fail(err error)  { usererror.Fail(err) }
func check(err error) { usererror.Check(err) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

// who resolves the first argument.
func (b *binder) who() []engine.ID { return b.whoOf(b.Args[:1]) }

// whoOf resolves those whom the line is about.
func (b *binder) whoOf(words []string) []engine.ID { return b.subjects(b.others(words)) }

// others resolves those whom the subject acts on. A player may name any of the party there.
func (b *binder) others(words []string) []engine.ID {
	who, err := b.cast.Who(words...)
	if b.player != nil && err != nil && usererror.From(err).Code == usererror.NotFound {
		fail(b.notYours())
	}
	return engine.IDs(must(who, err))
}

// whoOrParty takes no names to mean the whole party, which may be empty.
func (b *binder) whoOrParty(words []string) []engine.ID {
	if len(words) == 0 {
		return b.subjects(engine.IDs(b.state.Present()))
	}
	return b.whoOf(words)
}

// nameBeforeStats reads the argument at i, which is easily forgotten.
func (b *binder) nameBeforeStats(i int) string {
	if stat, _, assigns := strings.Cut(b.Args[i], "="); assigns {
		if _, _, err := b.state.Book.PoolOrStatCalled(stat); err == nil {
			fail(b.Verb.Misused("the name is missing before %s", b.Args[i]))
		}
	}
	return b.Args[i]
}

func (b *binder) amount(text string) dice.Amount { return must(dice.ParseUnsigned(text)) }

// optionalAmount reads the argument at i, if there is one.
func (b *binder) optionalAmount(i int) *dice.Amount {
	if i >= len(b.Args) {
		return nil
	}
	return new(b.amount(b.Args[i]))
}

// optional reads a flag's value, if the line gives it.
func optional[T any](b *binder, flag string, read func(text string) T) *T {
	if !b.Has(flag) {
		return nil
	}
	return new(read(b.Value(flag)))
}

// count reads an amount that would be pointless at zero.
func (b *binder) count(what, text string) dice.Amount {
	amount := b.amount(text)
	if amount.IsFixed() && amount.Plus == 0 {
		fail(usererror.New(usererror.Invalid, "%s must be at least 1", what))
	}
	return amount
}

func (b *binder) whole(what, text string, least, most int64) int64 {
	return must(exact.ParseWhole(what, text, least, most))
}

// penalty forgives a minus sign, since a penalty can only mean one thing.
func (b *binder) penalty(text string, least int64) int64 {
	return b.whole("a penalty", strings.TrimPrefix(exact.Minus.Replace(text), "-"), least, limits.Amount)
}

func (b *binder) penaltyOrZero(text string) int64 { return b.penalty(text, 0) }

// rolled reads the dice as they fell at the table, if the line gives them.
func (b *binder) rolled() *int64 {
	// An open-ended roll can come to less than nothing.
	return optional(b, rolledFlag.Name, func(text string) int64 { return b.signed("what was rolled", text) })
}

func (b *binder) signed(what, text string) int64 {
	return b.whole(what, text, -limits.Amount, limits.Amount)
}

// terms reads what a line says of a check.
func (b *binder) terms() engine.Terms {
	terms := engine.Terms{Rolled: b.rolled()}
	if b.Has(modifierFlag.Name) {
		terms.Modifier = b.signed("the modifier", b.Value(modifierFlag.Name))
	}
	if passed := b.Has("passed"); passed || b.Has("failed") {
		if terms.Passed = &passed; (passed && b.Has("failed")) || terms.Rolled != nil || b.Has(modifierFlag.Name) {
			fail(b.Verb.clash("say in just one way how the check went", "--rolled", "--passed", "--failed"))
		}
	}
	return terms
}

func isBare(l Line) bool { return len(l.Args) == 0 }

func (b *binder) settings(words []string) []ruleset.Setting { return must(b.Settings(words)) }

func (b *binder) duration(text string) gametime.Duration {
	return must(gametime.Parse(text, b.state.Book.RoundLength))
}

// time reads the duration in words or, in its place, --until.
func (b *binder) time(words []string) gametime.Duration {
	b.onlyGM(errClock)
	until, given := b.Flag("until")
	switch {
	case given && len(words) > 0:
		fail(b.Verb.clash("give a duration or a time of day, not both", "--until"))
	case given:
		return b.state.Clock.Until(must(gametime.ParseTimeOfDay(until)))
	case len(words) == 0:
		fail(b.Verb.Misused("the duration is missing"))
	}
	return b.duration(strings.Join(words, " "))
}

// cutDuration parts names from the duration that follows them.
func (b *binder) cutDuration() (who, duration []string) {
	if i := durationStart(b.Args); i >= 0 {
		return b.Args[:i], b.Args[i:]
	}
	// What starts like a number and is nobody's name was meant as a duration.
	for i, word := range b.Args {
		if _, err := b.cast.Who(word); err != nil && word != "" && strings.ContainsRune("0123456789-.", rune(word[0])) {
			return b.Args[:i], b.Args[i:]
		}
	}
	return b.Args, nil
}
