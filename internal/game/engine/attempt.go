package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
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

// checkTerms refuses what the line says that the action has no use for, and the lack of an amount.
func (u usable) checkTerms(book *ruleset.Book, terms Terms) {
	switch {
	case terms.Passed != nil && u.Against == nil:
		failf(usererror.Usage, "%s has no number to pass or fail against: give the dice with --rolled", u.Label)
	case terms.Modifier != 0 && u.Check == nil && (u.remedy == nil || !u.remedy.rollsRecovery()):
		failf(usererror.Usage, "%s has no check to modify: leave the modifier out", u.Label)
	case terms.For > 0 && !u.TakesDuration():
		failf(usererror.Usage, "%s has no length of time to give: leave --for out", u.Label)
	case terms.About != "" && u.About == "":
		failf(usererror.Usage, "%s is not used on one injury or wound: name none", u.Label)
	case terms.Choice != "" && u.Choice == nil:
		failf(usererror.Usage, "%s takes no choice: leave %s out", u.Label, usererror.Quote(terms.Choice))
	}
	given := terms.Amount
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

// Terms is all that a line says of one use of an action.
type Terms struct {
	// Amount is nil for the action's own.
	Amount *dice.Amount `json:"amount,omitempty"`
	// Rolled is the total of the dice as they fell at the table, or nil.
	Rolled *int64 `json:"rolled,omitempty"`
	// Passed, if not nil, says how the check went, in place of a roll. Modifier is added to a check that is rolled.
	Passed   *bool `json:"passed,omitempty"`
	Modifier int64 `json:"modifier,omitempty"`
	// For is how long its effect lasts, for an action that asks. It is 0 for no end.
	For gametime.Duration `json:"for,omitempty"`
	// Choice is one of the action's, and About names an injury or a wound. Where either is "", the first that will do is taken.
	Choice string `json:"choice,omitempty"`
	About  string `json:"about,omitempty"`
}

// attempt is one use of an action, by one character on one target.
type attempt struct {
	usable
	moment
	terms Terms
	// owed is the roll that it answers, or nil.
	owed *Condition
	// amountKnown is true once the moment has the amount, which paying the cost then cannot change.
	amountKnown bool
	// outcome is how its check fell, once it has been performed.
	outcome *ruleset.CheckResult
	// held are the wounds that it holds, once it has been played at its start.
	held []ConditionID
}

// attempt answers the oldest roll of its name that is owed, if any is.
func (u usable) attempt(user, target *sheet, terms Terms) attempt {
	if u.Unanswered != "" && user == target {
		for _, owed := range user.Having(Owed) {
			about := []Condition{{Sort: Injured, ID: owed.About, Name: owed.Detail}}
			if owed.Name == u.ID && (terms.About == "" || len(user.meantBy(about, terms.About)) > 0) {
				return u.answer(user, &owed, terms)
			}
		}
	}
	at := attempt{usable: u, moment: moment{who: user, target: target, rolled: terms.Rolled}, terms: terms}
	at.choose()
	return at
}

func (u usable) answer(s *sheet, owed *Condition, terms Terms) attempt {
	at := attempt{usable: u, moment: moment{who: s, target: s, rolled: terms.Rolled}, terms: terms, owed: new(*owed)}
	at.terms.Modifier += owed.Modifier
	at.amount, at.amountKnown = owed.Number, terms.Amount == nil && (owed.Number > 0 || u.Amount == nil)
	if i := s.indexOf(owed.About); i >= 0 {
		at.about = new(s.Conditions[i])
	} else if u.About != "" {
		// The injury has faded while the roll was owed.
		at.about = &Condition{ID: owed.About, Sort: subjectSorts[u.About], Name: owed.Detail}
	}
	at.choose()
	return at
}

// choose settles the choice, and the injury or the wound: the first pair that meets the requirement, or else the first of all.
func (at *attempt) choose() {
	if at.Choice == nil && at.About == "" {
		at.knowAmount()
		return
	}
	subjects, choices := []*Condition{at.about}, []string{cmp.Or(at.terms.Choice, at.DefaultChoice)}
	if at.about == nil && at.About != "" {
		if found := lists.Filter(at.target.subjects(at.About, at.terms.About), at.suits); len(found) > 0 {
			subjects = lists.Map(found, func(c Condition) *Condition { return &c })
		}
	}
	if at.Choice != nil && choices[0] == "" {
		choices = at.Choice.Choices
	}
	known := at.amountKnown
	take := func(subject *Condition, choice string) {
		if at.about, at.amountKnown = subject, known; at.Choice != nil {
			at.kept = []keptValue{{at.Choice.ID, must(at.Choice.Value(choice))}}
		}
		at.knowAmount()
	}
	for _, subject := range subjects {
		for _, choice := range choices {
			if take(subject, choice); at.who.holds(at.Label, at.When, &at.moment) {
				return
			}
		}
	}
	take(subjects[0], choices[0])
}

func (at *attempt) suits(subject Condition) bool {
	return at.remedy == nil || at.remedy.CanTreat(at.who.book, subject)
}

// knowAmount works the amount out, if the action cannot begin without it.
func (at *attempt) knowAmount() {
	switch {
	case at.amountKnown || !at.who.book.NeedsAmountFirst(at.Action):
	case at.terms.Amount != nil:
		at.amount, at.amountKnown = at.terms.Amount.Plus, true
	case at.Amount != nil:
		at.amount, at.amountKnown = at.who.number(at.Label, at.Amount, &at.moment).Whole(), true
	}
}

// refusal is nil if the attempt may begin.
func (at *attempt) refusal() error {
	s, target, action, m := at.who, at.target, at.Action, &at.moment
	switch {
	case action.Target == ruleset.OnSelf && target != s:
		return refusal("%s can be used only on oneself: name nobody else", action.Label)
	case action.Target == ruleset.OnOther && target == s:
		return onWhom(action.Label+" is for someone else", "say on whom")
	case at.remedy != nil && !s.canAct():
		return onWhom(s.tooHurtFor(action).Error(), "have someone else use it on them")
	case at.takesDose() && at.supplier().DosesOf(action.Label) == 0:
		return refusal("%s has no %s left: the GM can give more", s.Name, action.Label)
	case !target.State.Alive():
		return target.needLife("be helped by " + action.Label)
	case !s.mayTake(action, target):
		return s.tooHurtFor(action)
	case action.OnlyWhenAsked && at.owed == nil:
		return refusal("%s owes no %s just now: it is rolled only when the rules ask for it", s.Name, action.Label)
	case at.about == nil && action.About != "" && (at.remedy == nil || len(action.Do) == 1 || at.terms.About != ""):
		return at.lacksSubject()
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

// supplier is whose dose is used: the helper's own, or else the patient's.
func (at *attempt) supplier() *sheet {
	if at.who.DosesOf(at.Label) == 0 {
		return at.target
	}
	return at.who
}

func (at *attempt) lacksSubject() error {
	target, what := at.target, map[ruleset.Subject]string{ruleset.AnInjury: "injury", ruleset.AWound: "bleeding wound"}[at.About]
	switch named := at.terms.About; {
	case named != "" && len(target.subjects(at.About, named)) == 0:
		return usererror.Unknown(what, named, target.NamesOf(subjectSorts[at.About]))
	case at.remedy != nil && target.has(Injured):
		return refusal("%s has no injury that %s can treat: it is for %s", target.Name, at.Label, at.remedy.reach())
	case target == at.who && at.Target != ruleset.OnSelf:
		return onWhom(target.Name+" has no "+what+" for "+at.Label, "say on whom")
	}
	return refusal("%s has no %s for %s: choose someone who has", target.Name, what, at.Label)
}

func (s *sheet) tooHurtFor(action *ruleset.Action) error {
	return refusal("%s is %s, and cannot use %s", s.Name, s.hindrance(s.book), action.Label)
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
	s.spend(s.poolIndex(action.CostPool), max(cost, 0), because(Fact{Kind: KindCost, Name: action.Label}))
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
	case at.terms.Amount != nil:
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
	s, action, m, given := at.who, at.Action, &at.moment, at.terms.Amount
	if at.owed != nil {
		s.forgetOwed(at.owed.equal)
	}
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
	from := source{collection: "action", Naming: &action.Naming, Note: &action.Note, lasts: at.terms.For}
	if at.remedy != nil {
		// A remedy's roll is shown beside the points that it heals.
		from.modifier = at.terms.Modifier
		from.remedy, from.rolls, from.Naming, amount.rolls, given = at.remedy, amount.rolls, at.asSeen(), nil, nil
	}
	told := Fact{Kind: KindUses, Name: action.Label, Other: at.targetName(), Rolls: amount.rolls}
	// Nobody "uses" a permanent injury or a death save.
	if action.Check != nil && (action.Unanswered != "" || action == s.book.Treatment()) {
		told.Kind = KindRolls
	}
	if action.Choice != nil {
		told.Parts = append(told.Parts, Fact{Kind: "choice", Name: m.kept[0].Text})
	}
	if given != nil && given.IsFixed() {
		told.Parts = append(told.Parts, Fact{Kind: "for_amount", N: m.amount})
	}
	if action.Check != nil {
		m.rolled = rolled
		told.Parts = append(told.Parts, at.rollCheck()...)
	}
	outcome := lists.Find(action.Outcomes, func(o *ruleset.CheckResult) bool { return s.holds(action.Label, o.When, m) })
	if at.outcome = outcome; outcome != nil {
		told.Parts = append(told.Parts, Fact{Kind: "check_result", Name: outcome.Label})
	}
	s.tell(told)
	if at.takesDose() {
		at.supplier().addDoses(action.Label, -1)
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
	if passed := at.terms.Passed; passed != nil {
		if m.margin = 0; !*passed {
			m.margin = -max(action.FailedBy, 1)
		}
		m.roll = s.number(action.Label, action.Against, m).Whole() + m.margin
		return nil
	}
	check := s.work(action.Label, action.Check, m)
	m.roll, m.natural, m.firstDie = check.Whole()+at.terms.Modifier, check.onTheDice(), check.firstDie
	m.margin = m.roll
	told := []Fact{{Kind: kindCheck, N: m.roll, Of: m.natural}}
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
