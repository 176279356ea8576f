package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Use plays an action of the ruleset, or one of the table's remedies.
type Use struct {
	Who  []ID
	Name string
	// On is empty for the user itself.
	On []ID
	// Amount is nil for the action's own.
	Amount *dice.Amount
	// Rolled is the total of the dice as they fell at the table, or nil.
	Rolled *int64
	Anyway bool
	// ByPlayer keeps the user to the remedies that it has been given.
	ByPlayer bool
}

// Usables names all that use knows.
func (s *State) Usables() []string {
	return append(names(s.Remedies, Remedy.name), ruleset.IDs(s.Book.Actions)...)
}

func (a Use) play(g *game) error {
	remedy, action := g.Remedy(a.Name), g.Book.ActionCalled(a.Name)
	if a.ByPlayer {
		// The refusal is the same for a remedy that is someone else's secret as for one that does not exist.
		if user := g.Character(a.Who[0]); (remedy == nil && action == nil) || (remedy != nil && !user.Has(remedy)) {
			return g.AsKnownTo(user).lacksUsable(user, a.Name)
		}
	}
	if remedy != nil {
		return a.apply(g, remedy)
	}
	switch {
	case action == nil && len(g.Usables()) == 0:
		return usererror.New(usererror.NotFound, "there is nothing to use yet: make a herb, potion or spell with remedy")
	case action == nil:
		return usererror.Unknown("action or remedy", a.Name, g.Usables())
	case action.AsksAmount && a.Amount == nil:
		return usererror.New(usererror.Usage, "%s needs an amount: give it after the name", action.Label)
	case !action.TakesAmount() && a.Amount != nil:
		return &usererror.Advice{
			Code: usererror.Usage, Cause: action.Label + " takes no amount",
			Typed: "leave it out, or give the dice with --rolled", Plain: "leave it out",
		}
	}
	if action.Takes == nil {
		return a.begin(g, action, func(user, target *sheet) { a.finish(action, user, target) })
	}
	// What one user does may leave the next nothing to do, and that must be found out before the time has passed.
	if len(a.Who) > 1 {
		atOnce := playing(func(g *game) error {
			return a.begin(g, action, func(user, target *sheet) { a.finish(action, user, target) })
		})
		if _, _, err := Apply(&g.State, atOnce, g.seed); err != nil {
			return err
		}
	}
	var time gametime.Duration
	err := a.begin(g, action, func(user, target *sheet) {
		time = max(time, user.length(action.Label, action.Takes, &moment{who: user, target: target}))
	})
	if err != nil {
		return err
	}
	if err := (Pass{Time: time, Keep: true, Anyway: a.Anyway}).play(g); err != nil {
		return err
	}
	return a.pairs(g, func(user, target *sheet, _ bool) error {
		if user.State.Alive() && target.State.Alive() && (user.State == OK || action.WhileDown) {
			a.finish(action, user, target)
		} else {
			user.tell(Fact{Kind: "unfinished", Name: action.Label})
		}
		return nil
	})
}

// playing makes an action of a function.
type playing func(*game) error

func (p playing) play(g *game) error { return p(g) }

// begin has each user in turn pay for an action and start it. All of a user's targets are checked first, since it pays only once.
func (a Use) begin(g *game, action *ruleset.Action, start func(user, target *sheet)) error {
	for _, id := range a.Who {
		one := a
		one.Who = []ID{id}
		err := one.pairs(g, func(user, target *sheet, _ bool) error { return user.mayUse(action, target) })
		if err != nil {
			return err
		}
		err = one.pairs(g, func(user, target *sheet, first bool) error {
			if first {
				user.payFor(action, target)
			}
			start(user, target)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// lacksUsable refuses a player, and needs the state as that player knows it.
func (s *State) lacksUsable(user *Character, name string) error {
	usable := names(s.Remedies, Remedy.name)
	for _, action := range s.Book.Actions {
		if action.Players && Fold(action.ID) != Fold(name) {
			usable = append(usable, action.ID)
		}
	}
	if len(usable) == 0 {
		return refuse("%s has no %s to use: ask the GM for it", user.Name, usererror.Quote(name))
	}
	return refuse("%s has no %s to use: ask the GM for it, or %s", user.Name, usererror.Quote(name), usererror.Hint("", usable))
}

// pairs plays something for each user and each target, with the target's triggers after the user's.
func (a Use) pairs(g *game, play func(user, target *sheet, first bool) error) error {
	return g.each(a.Who, func(user *sheet) error {
		targets := a.On
		if len(targets) == 0 {
			targets = []ID{user.ID}
		}
		first := true
		return g.each(targets, func(target *sheet) (err error) {
			target.together(func() {
				user.together(func() { err = play(user, target, first) })
			})
			first = false
			return cmp.Or(err, user.err)
		})
	})
}

func (a Use) finish(action *ruleset.Action, user, target *sheet) {
	m := &moment{who: user, target: target, rolled: a.Rolled}
	wasted := target.wastes(action)
	user.perform(action, m, a.Amount)
	if wasted {
		target.tellWasted(action.Label)
	}
	switch {
	case m.rolled == nil || user.book.RollsBesidesAmount(action):
	case a.Amount != nil:
		user.fail(errAmountAndRoll)
	case !user.book.Rolls(action.Amount):
		user.fail(errNothingRolled)
	}
}

var errAmountAndRoll = &usererror.Advice{
	Code: usererror.Invalid, Cause: "the amount is already a number, so there are no dice for the roll to stand for",
	Typed: "give the amount or --rolled, not both", Plain: "fill in the amount or the roll, not both", Fields: []string{"--rolled"},
}

// mayUse gives the refusal, if there is one.
func (s *sheet) mayUse(action *ruleset.Action, target *sheet) error {
	m := &moment{who: s, target: target}
	switch {
	case action.Target == ruleset.OnSelf && target != s:
		return refuse("%s can be used only on oneself: name nobody else", action.Label)
	case action.Target == ruleset.OnOther && target == s:
		return onWhom(action.Label+" is for someone else", "say on whom")
	case !target.State.Alive():
		return target.needLife("be helped by " + action.Label)
	case !s.State.Alive() || (s.State != OK && !action.WhileDown):
		return refuse("%s is %s, and cannot use %s", s.Name, s.State, action.Label)
	case !s.holds(action.Label, action.When, m) && action.Refusal != "":
		return refuse("%s cannot use %s: %s", s.Name, s.on(action.Label, target), action.Refusal)
	case !s.holds(action.Label, action.When, m):
		return refuse("%s cannot use %s now, but only when %s", s.Name, s.on(action.Label, target), s.book.Requirement(action.When))
	case action.Cost == nil:
		return nil
	}
	i, err := s.poolCalled(action.CostPool)
	if err != nil {
		return err
	}
	return s.affords(i, s.number(action.Label, action.Cost, m).Whole())
}

func (s *sheet) payFor(action *ruleset.Action, target *sheet) {
	if action.Cost != nil {
		cost := s.number(action.Label, action.Cost, &moment{who: s, target: target}).Whole()
		s.spend(s.poolIndex(action.CostPool), max(cost, 0), because(named(action.Label)))
	}
}

func (s *sheet) perform(action *ruleset.Action, m *moment, given *dice.Amount) {
	var amount worked
	// A roll from the table is the check's, where there is one.
	rolled := m.rolled
	if action.Check != nil {
		m.rolled = nil
	}
	if given != nil {
		amount = s.workAmount(*given, m)
	} else if action.Amount != nil {
		amount = s.work(action.Label, action.Amount, m)
	}
	m.amount = amount.Whole()
	told := Fact{Kind: "uses", Name: action.Label, Other: s.nameOf(m.target), Rolls: amount.rolls}
	if given != nil && given.IsFixed() {
		told.Parts = append(told.Parts, Fact{Kind: "for_amount", N: m.amount})
	}
	var outcome *ruleset.CheckResult
	if action.Check != nil {
		m.rolled = rolled
		told.Parts = append(told.Parts, s.check(action, m)...)
	}
	if i := slices.IndexFunc(action.Outcomes, func(o *ruleset.CheckResult) bool { return s.holds(action.Label, o.When, m) }); i >= 0 {
		outcome = action.Outcomes[i]
		told.Parts = append(told.Parts, Fact{Kind: "check_result", Name: outcome.Label})
	}
	s.tell(told)
	from := source{"action", &action.Naming, &action.Note}
	s.playSteps(action.Do, m, from)
	if outcome != nil {
		s.playSteps(outcome.Do, m, from)
	}
	if action.Completes != "" && s.err == nil {
		m.target.complete(slices.Index(ruleset.IDs(s.book.Rests), action.Completes))
	}
}

// wastes is true of an action that only heals its target, when there is nothing to heal.
func (s *sheet) wastes(action *ruleset.Action) bool {
	matters := func(step *ruleset.Step) bool { return step.Verb != ruleset.DoHeal || step.OnUser || s.hasWork(step) }
	return len(action.Do) > 0 && len(action.Outcomes) == 0 && action.Completes == "" && !slices.ContainsFunc(action.Do, matters)
}

func (s *sheet) tellWasted(what string) { s.tell(Fact{Kind: "wasted", Name: what}) }

// nameOf gives "" for the user itself and for a monster, since a player reads it and the monster may be a secret.
func (s *sheet) nameOf(target *sheet) string {
	if target == s || target.Monster {
		return ""
	}
	return target.Name
}

func (s *sheet) on(what string, target *sheet) string {
	if s.nameOf(target) == "" {
		return what
	}
	return what + " on " + target.Name
}

// workAmount is work, for dice that were typed.
func (s *sheet) workAmount(amount dice.Amount, m *moment) worked {
	switch {
	case amount.IsFixed():
		return worked{Number: exact.Int(amount.Plus)}
	case m.rolled == nil:
		roll := s.throw(amount)
		return worked{exact.Int(roll.Total), []dice.Roll{roll}}
	}
	fallen := tableRoll{left: *m.rolled, total: *m.rolled}
	roll := fallen.take(amount)
	m.rolled = nil
	s.fail(fallen.check())
	return worked{exact.Int(roll.Total), []dice.Roll{roll}}
}

func (s *sheet) check(action *ruleset.Action, m *moment) []Fact {
	check := s.work(action.Label, action.Check, m)
	m.roll, m.margin, m.natural = check.Whole(), check.Whole(), check.onTheDice()
	told := []Fact{{Kind: "check", N: m.roll, Of: m.natural}}
	if action.Against != nil {
		m.margin -= s.number(action.Label, action.Against, m).Whole()
		told = append(told, Fact{Kind: "against", N: m.roll - m.margin})
	}
	return told
}
