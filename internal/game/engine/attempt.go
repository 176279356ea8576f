package engine

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// usable is an action of the ruleset, or the one that a remedy comes to.
type usable struct {
	*ruleset.Action
	// remedy is nil for the ruleset's.
	remedy *Remedy
}

func (u usable) takesDose() bool { return u.remedy != nil && !u.remedy.IsSpell() }

// checkAmount refuses an amount that was typed, or the lack of one.
func (u usable) checkAmount(book *ruleset.Book, given *dice.Amount) {
	switch takes := u.TakesAmount() || (u.remedy != nil && u.remedy.Heal != nil); {
	case given == nil && u.AsksAmount:
		failf(usererror.Usage, "%s needs an amount: give it after the name", u.Label)
	case given == nil:
	case !takes:
		fail(&usererror.Advice{
			Code: usererror.Usage, Cause: u.Label + " takes no amount",
			Typed: "leave it out, or give the dice with --rolled", Plain: "leave it out",
		})
	case !given.IsFixed() && book.NeedsAmountFirst(u.Action):
		failf(usererror.Invalid, "%s must know its amount before it begins: give a number, not dice", u.Label)
	}
}

// attempt is one use of an action, by one character on one target.
type attempt struct {
	usable
	moment
	// given is the amount that was typed, or nil.
	given *dice.Amount
	// amountKnown is true once the moment has the amount, which paying the cost then cannot change.
	amountKnown bool
}

func (u usable) attempt(user, target *sheet, given *dice.Amount) attempt {
	at := attempt{usable: u, moment: moment{who: user, target: target}, given: given}
	switch {
	case !user.book.NeedsAmountFirst(u.Action):
	case given != nil:
		at.amount, at.amountKnown = given.Plus, true
	case u.Amount != nil:
		at.amount, at.amountKnown = user.number(u.Label, u.Amount, &at.moment).Whole(), true
	}
	return at
}

// refusal is nil if the attempt may begin.
func (at *attempt) refusal() error {
	s, target, action, m := at.who, at.target, at.Action, &at.moment
	switch {
	case action.Target == ruleset.OnSelf && target != s:
		return refusal("%s can be used only on oneself: name nobody else", action.Label)
	case action.Target == ruleset.OnOther && target == s:
		return onWhom(action.Label+" is for someone else", "say on whom")
	case at.remedy != nil && s.State != OK:
		return onWhom(s.tooHurtFor(action).Error(), "have someone else use it on them")
	case at.takesDose() && s.DosesOf(action.Label) == 0:
		return refusal("%s has no %s left: the GM can give more", s.Name, action.Label)
	case !target.State.Alive():
		return target.needLife("be helped by " + action.Label)
	case !s.State.Alive() || (s.State != OK && !action.WhileDown):
		return s.tooHurtFor(action)
	case !at.amountKnown && s.book.NeedsAmountFirst(action):
		// It is only being offered, and the amount is still to be chosen.
		return nil
	case !s.holds(action.Label, action.When, m) && action.Refusal != "":
		return refusal("%s cannot use %s: %s", s.Name, at.labelAndTarget(), action.Refusal)
	case !s.holds(action.Label, action.When, m):
		return refusal("%s cannot use %s now, but only when %s", s.Name, at.labelAndTarget(), s.book.Requirement(action.When))
	case action.Cost == nil:
		return nil
	}
	i, err := s.poolCalled(action.CostPool)
	if err != nil {
		return err
	}
	return s.affords(i, s.number(action.Label, action.Cost, m).Whole())
}

func (s *sheet) tooHurtFor(action *ruleset.Action) error {
	return refusal("%s is %s, and cannot use %s", s.Name, s.State, action.Label)
}

func (at *attempt) pay() {
	s, action := at.who, at.Action
	if action.Cost == nil {
		return
	}
	if at.remedy != nil {
		s.wake()
	}
	cost := s.number(action.Label, action.Cost, &at.moment).Whole()
	s.spend(s.poolIndex(action.CostPool), max(cost, 0), because(named(action.Label)))
}

// finish is perform for a command, which also says if the action was wasted, and refuses a roll that nothing used.
func (at *attempt) finish() {
	user, wasted := at.who, at.isWasted()
	at.perform()
	if wasted {
		at.target.tell(Fact{Kind: "wasted", Name: at.asSeen().Label})
	}
	switch {
	case at.rolled == nil || user.book.RollsBesidesAmount(at.Action):
	case at.given != nil:
		fail(errAmountAndRoll)
	case !user.book.Rolls(at.Amount):
		fail(errNothingRolled)
	}
}

// asSeen is the name that the target's player reads, who must not learn what a hidden monster carries.
func (at *attempt) asSeen() *ruleset.Naming {
	if at.remedy != nil && at.who.Hidden && !at.target.Monster {
		return &ruleset.Naming{Label: "a remedy"}
	}
	return &at.Naming
}

// isWasted is true of a remedy, or of an action that only heals its target, when it finds nothing to do.
func (at *attempt) isWasted() bool {
	matters := func(step *ruleset.Step) bool {
		return (at.remedy == nil && step.Verb != ruleset.DoHeal) || step.OnUser || at.target.hasWork(step)
	}
	return len(at.Do) > 0 && len(at.Outcomes) == 0 && at.Completes == "" && !slices.ContainsFunc(at.Do, matters)
}

func (at *attempt) perform() {
	s, action, m, given := at.who, at.Action, &at.moment, at.given
	var amount worked
	// A roll from the table is the check's, where there is one.
	rolled := m.rolled
	if action.Check != nil {
		m.rolled = nil
	}
	switch {
	case at.amountKnown:
	case given != nil:
		amount = s.workAmount(*given, m)
	case at.remedy != nil && at.remedy.Heal != nil:
		amount = s.workAmount(*at.remedy.Heal, m)
	case action.Amount != nil:
		amount = s.work(action.Label, action.Amount, m)
	}
	if !at.amountKnown {
		m.amount = amount.Whole()
	}
	from := source{collection: "action", Naming: &action.Naming, Note: &action.Note}
	if at.remedy != nil {
		// A remedy's roll is shown beside the points that it heals.
		from.remedy, from.rolls, from.Naming, amount.rolls, given = at.remedy, amount.rolls, at.asSeen(), nil, nil
	}
	told := Fact{Kind: "uses", Name: action.Label, Other: at.targetName(), Rolls: amount.rolls}
	if given != nil && given.IsFixed() {
		told.Parts = append(told.Parts, Fact{Kind: "for_amount", N: m.amount})
	}
	if action.Check != nil {
		m.rolled = rolled
		told.Parts = append(told.Parts, at.rollCheck()...)
	}
	outcome := lists.Find(action.Outcomes, func(o *ruleset.CheckResult) bool { return s.holds(action.Label, o.When, m) })
	if outcome != nil {
		told.Parts = append(told.Parts, Fact{Kind: "check_result", Name: outcome.Label})
	}
	s.tell(told)
	if at.takesDose() {
		s.addDoses(action.Label, -1)
	}
	s.playSteps(action.Do, m, from)
	if outcome != nil {
		s.playSteps(outcome.Do, m, from)
	}
	if action.Completes != "" {
		m.target.complete(slices.Index(ruleset.IDs(s.book.Rests), action.Completes))
	}
}

// targetName gives "" for the user itself and for a monster, since a player reads it and the monster may be a secret.
func (at *attempt) targetName() string {
	if at.target == at.who || at.target.Monster {
		return ""
	}
	return at.target.Name
}

func (at *attempt) labelAndTarget() string {
	return strings.Join(lists.NonZero(at.Label, at.targetName()), " on ")
}

// workAmount is work, for dice that were typed.
func (s *sheet) workAmount(amount dice.Amount, m *moment) worked {
	if amount.IsFixed() {
		return worked{Number: exact.Int(amount.Plus)}
	}
	shaken := cup{who: s, fallen: m.rolled}
	return shaken.finish(exact.Int(shaken.roll(amount)), m)
}

func (at *attempt) rollCheck() []Fact {
	s, action, m := at.who, at.Action, &at.moment
	check := s.work(action.Label, action.Check, m)
	m.roll, m.margin, m.natural = check.Whole(), check.Whole(), check.onTheDice()
	told := []Fact{{Kind: "check", N: m.roll, Of: m.natural}}
	if action.Against != nil {
		m.margin -= s.number(action.Label, action.Against, m).Whole()
		told = append(told, Fact{Kind: "against", N: m.roll - m.margin})
	}
	return told
}

var errAmountAndRoll = &usererror.Advice{
	Code: usererror.Invalid, Cause: "the amount is already a number, so there are no dice for the roll to stand for",
	Typed: "give the amount or --rolled, not both", Plain: "fill in the amount or the roll, not both", Fields: []string{"--rolled"},
}
