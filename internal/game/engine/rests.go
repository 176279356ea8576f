package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// RestTally is how far a character has got with a rest or a drain. Its times are lengths, so that one day can equal the next.
type RestTally struct {
	Rest  string            `json:"rest"`
	Count gametime.Duration `json:"count,omitempty"`
	Slept gametime.Duration `json:"slept,omitempty"`
	// Busy is the time in other activities that has not yet interrupted it, and Break how long the present such time has lasted.
	Busy  gametime.Duration `json:"busy,omitempty"`
	Break gametime.Duration `json:"break,omitempty"`
	// Added is what interruptions have added. Interrupted is true until it is taken up again.
	Added       gametime.Duration `json:"added,omitempty"`
	Interrupted bool              `json:"interrupted,omitempty"`
	// Done is true for the remainder of a stretch that has counted.
	Done bool `json:"done,omitempty"`
	// Gap is what is left of the least time between two.
	Gap gametime.Duration `json:"gap,omitempty"`
}

func (t *RestTally) restart() { *t = RestTally{Rest: t.Rest, Gap: t.Gap} }

// restsFor is parallel to the book's stretches.
func restsFor(book *ruleset.Book, earlier []RestTally) []RestTally {
	tallies := slices.Grow([]RestTally(nil), len(book.Stretches()))
	for _, stretch := range book.Stretches() {
		tally := RestTally{Rest: stretch.ID}
		if stretch.Raises {
			tally.Rest = "every " + stretch.ID
		} else if stretch.Drain {
			tally.Rest = "drain " + stretch.ID
		}
		if i := slices.IndexFunc(earlier, func(old RestTally) bool { return old.Rest == tally.Rest }); i >= 0 {
			tally = earlier[i]
		}
		tallies = append(tallies, tally)
	}
	return tallies
}

// restCounter counts the time that passes towards a sheet's rests and drains.
type restCounter struct {
	*sheet
	// plans are parallel to the rests, for the step under way.
	plans []restPlan
	// heldUp are the rests that could not begin at some moment of this time, and have not begun since.
	heldUp []*ruleset.Stretch
}

// restPlan is what time does to a rest, for as long as nothing else happens.
type restPlan struct {
	barred, counting, asleep, inBreak bool
	// heldUp is true while only its requirement to begin is in the way.
	heldUp bool
	// next is how long that can last.
	next gametime.Duration
}

func (rc *restCounter) planRest(rest *ruleset.Stretch, t *RestTally) restPlan {
	c, m := restPlan{next: gametime.Longest}, rc.present()
	until := func(left gametime.Duration) { c.next = min(c.next, max(left, gametime.Second)) }
	inside := slices.Contains(rest.Runs, rc.doing)
	switch {
	case !inside && rest.Raises:
		c.barred = t.Count > 0 && !rc.holds(rest.Label, rest.When, m)
	case !inside && (t.Count == 0 || rest.Drain), inside && t.Done:
	case !rc.holds(rest.Label, rest.When, m):
		c.barred = !rest.Drain || rest.Raises
	case !inside:
		c.inBreak = true
		if rest.Tolerates != nil {
			until(rc.length(rest.Label, rest.Tolerates, m) - t.Busy)
		}
	case t.Count == 0 && rest.GapToStart && t.Gap > 0:
		until(t.Gap)
	case t.Count > 0 || rc.holds(rest.Label, rest.BeginsWhen, m):
		c.counting, c.asleep = true, rc.asleepFor(rest)
		length, sleep := rc.needs(rest, t)
		if c.asleep || t.Slept >= sleep {
			until(t.left(length, sleep))
		}
	default:
		c.heldUp = true
	}
	return c
}

func (rc *restCounter) asleepFor(rest *ruleset.Stretch) bool {
	if rest.Asleep != nil {
		return rc.holds(rest.Label, rest.Asleep, rc.present())
	}
	return rest.Sleep != nil && rc.book.Base(rc.doing) == ruleset.Sleep
}

func (s *sheet) needs(rest *ruleset.Stretch, t *RestTally) (length, sleep gametime.Duration) {
	m := s.present()
	return max(s.length(rest.Label, rest.Length, m), gametime.Second) + t.Added, s.length(rest.Label, rest.Sleep, m)
}

// planRests works out the plans for the jump that is about to be made, and gives how long they all hold.
func (rc *restCounter) planRests() gametime.Duration {
	next := gametime.Longest
	rc.plans = rc.plans[:0]
	for i, rest := range rc.book.Stretches() {
		rc.plans = append(rc.plans, rc.planRest(rest, &rc.Rests[i]))
		next = min(next, rc.plans[i].next)
	}
	return next
}

func (rc *restCounter) countRests(seconds gametime.Duration) {
	for i, rest := range rc.book.Stretches() {
		t := &rc.Rests[i]
		if rc.plans[i].inBreak && t.Break == 0 {
			rc.tellNearMiss(rest, t)
		}
		t.Gap = max(t.Gap-seconds, 0)
		switch c := rc.plans[i]; {
		case c.barred:
			t.restart()
		case c.inBreak:
			rc.countBreak(rest, t, seconds)
		case c.heldUp:
			if !slices.Contains(rc.heldUp, rest) {
				rc.heldUp = append(rc.heldUp, rest)
			}
		case c.counting:
			if slices.Contains(rc.heldUp, rest) && rc.ledger != nil {
				rc.heldUp = lists.Without(rc.heldUp, rest)
				rc.ledger.latest(rc.now()-seconds, Fact{Kind: "rest_begins_late", Name: rest.Label,
					Other: cmp.Or(rest.Refusal, "it needs "+rc.book.Requirement(rest.BeginsWhen))})
			}
			t.Count, t.Break, t.Interrupted = t.Count+seconds, 0, false
			if c.asleep {
				t.Slept += seconds
			}
		}
	}
}

func (rc *restCounter) countBreak(rest *ruleset.Stretch, t *RestTally, seconds gametime.Duration) {
	m := rc.present()
	t.Break += seconds
	limited := rest.LongestBreak != nil || rest.Tolerates == nil
	if limited && t.Break > rc.length(rest.Label, rest.LongestBreak, m) {
		t.restart()
		return
	}
	if rest.Tolerates == nil {
		return
	}
	t.Busy += seconds
	if t.Busy >= rc.length(rest.Label, rest.Tolerates, m) {
		t.Busy = 0
		rc.interrupt(rest, t)
	}
}

// left is the sleep that would finish a rest that has begun, and needs so much time and so much sleep.
func (t *RestTally) left(length, sleep gametime.Duration) gametime.Duration {
	return max(length-t.Count, sleep-t.Slept, t.Gap)
}

// tellNearMiss speaks of a night that ended just too soon, which a journey would otherwise pass over.
func (rc *restCounter) tellNearMiss(rest *ruleset.Stretch, t *RestTally) {
	const nearShare = 8
	if rc.ledger == nil || rest.Sleep == nil {
		return
	}
	short := t.left(rc.needs(rest, t))
	if short*nearShare <= t.Count+short {
		rc.ledger.once(rc.now(), Fact{Kind: "rest_just_missed", Name: rest.Label, Time: short})
	}
}

func (s *sheet) interruptRests(e event) {
	for i, rest := range s.book.Rests {
		spent := e.on == ruleset.OnSpending && slices.Contains(rest.SpendingFrom, e.subject)
		t := &s.Rests[i]
		if t.Count == 0 || (!spent && !slices.Contains(rest.InterruptedBy, e.on)) {
			continue
		}
		added := t.Added
		s.interrupt(rest, t)
		if t.Count == 0 {
			s.tell(Fact{Kind: "rest_restarts", Name: rest.Label})
		} else if t.Added > added {
			s.tell(Fact{Kind: "rest_lengthened", Name: rest.Label, Time: t.Added - added})
		}
	}
}

func (s *sheet) interrupt(rest *ruleset.Stretch, t *RestTally) {
	if rest.Adds == nil {
		t.restart()
	} else if !t.Interrupted {
		t.Added, t.Interrupted = t.Added+s.length(rest.Label, rest.Adds, s.present()), true
	}
}

// finishRests completes those that the time just passed has made long enough.
func (rc *restCounter) finishRests() {
	for i, rest := range rc.book.Stretches() {
		t := &rc.Rests[i]
		if !rc.plans[i].counting || t.Count == 0 || t.Gap > 0 {
			continue
		}
		if length, sleep := rc.needs(rest, t); t.Count >= length && t.Slept >= sleep {
			rc.complete(i)
			rc.Rests[i].Done = !rest.Repeats && slices.Contains(rest.Runs, rc.counted)
		}
	}
}

// gapAfter counts a gap of whole hours from the minute in which the rest would have ended with no breaks.
// Otherwise two rounds of fighting in one night, or just before it, would leave the next night 12 seconds too soon.
func (s *sheet) gapAfter(rest *ruleset.Stretch, t RestTally) gametime.Duration {
	gap := s.length(rest.Label, rest.Gap, s.present())
	if gap%gametime.Hour != 0 {
		return gap
	}
	return max(gap-t.Busy-(s.now()-t.Busy)%gametime.Minute, 0)
}

func (s *sheet) complete(i int) {
	rest, collection := s.book.Stretches()[i], "drain"
	s.Rests[i] = RestTally{Rest: s.Rests[i].Rest, Gap: s.gapAfter(rest, s.Rests[i])}
	if !rest.Drain {
		collection = "rest"
		s.ledger.finished(rest, s.now())
	}
	s.together(func() {
		s.playSteps(rest.Do, s.present(), source{collection: collection, Naming: &rest.Naming, Note: &rest.Note})
		if rest.Raises {
			s.raise(event{on: ruleset.OnEvery, subject: rest.ID})
		} else if !rest.Drain {
			s.refillAfter(rest)
			s.raise(event{on: ruleset.OnRest, subject: rest.ID})
		}
	})
}

// RestStanding is how a rest stands for a character just now.
type RestStanding struct {
	ID, Label string
	// Done is the time that has counted, of Needs.
	Done, Needs gametime.Duration
	// Left is the sleep that would finish it, or 0 if it has not begun.
	Left gametime.Duration
	// Finished is true while the last one still bars the next.
	Finished bool
	// Missing says what it waits for.
	Missing Fact
}

func (in inspector) restStanding(i int) RestStanding {
	rest, t, m := in.book.Rests[i], &in.Rests[i], in.present()
	length, sleep := in.needs(rest, t)
	standing := RestStanding{ID: rest.ID, Label: rest.Label, Done: min(t.Count, length), Needs: length, Finished: t.Done || t.Gap > 0}
	if t.Count > 0 {
		standing.Left = t.left(length, sleep)
	}
	standing.Missing = Fact{Kind: "rest_not_begun", Name: rest.Label, Time: length}
	switch missing := &standing.Missing; {
	case t.Done:
		missing.Kind = "rest_needs_break"
	case !in.holds(rest.Label, rest.When, m):
		*missing = in.restBarred(rest, rest.When)
	case t.Count == 0 && !in.holds(rest.Label, rest.BeginsWhen, m):
		*missing = in.restBarred(rest, rest.BeginsWhen)
	case t.Count > 0 && (t.Count < length || t.Slept < sleep):
		missing.Kind, missing.Time, missing.Total = KindRestUnderWay, max(length-t.Count, sleep-t.Slept), max(sleep-t.Slept, 0)
		if t.Added > 0 {
			missing.Parts = []Fact{{Kind: "interruptions", Time: t.Added}}
		}
	case t.Gap > 0:
		missing.Kind = "rest_too_soon"
	case t.Count > 0:
		missing.Kind = "rest_all_but_done"
	}
	if lack, is := in.lackOfRest(rest, length-t.Added, sleep); is {
		standing.Missing = lack
	} else if t.Gap > 0 && (standing.Missing.Kind != KindRestUnderWay || t.Gap > standing.Missing.Time) {
		gap := Fact{Kind: "next_can_end", Time: t.Gap.ToTheMinute()}
		if rest.GapToStart {
			gap.Kind = "next_can_begin"
		}
		standing.Missing.Parts = append(standing.Missing.Parts, gap)
	}
	return standing
}

// lackOfRest tells why the character's schedule can never finish a rest, if it has some time for rest but too little.
func (in inspector) lackOfRest(rest *ruleset.Stretch, length, sleep gametime.Duration) (Fact, bool) {
	if len(in.schedule.Parts) == 0 || in.State != OK {
		return Fact{}, false
	}
	m := in.present()
	counts := func(part Part) bool { return slices.Contains(rest.Runs, part.Activity) }
	breaks := func(part Part) bool {
		if rest.LongestBreak != nil || rest.Tolerates == nil {
			return !counts(part) && part.Length > in.length(rest.Label, rest.LongestBreak, m)
		}
		return !counts(part) && rest.Adds == nil && part.Length >= in.length(rest.Label, rest.Tolerates, m)
	}
	slept := in.schedule.Longest(func(part Part) bool {
		then := *in.sheet
		then.doing = part.Activity
		return counts(part) && (&restCounter{sheet: &then}).asleepFor(rest)
	}, breaks)
	switch rested := in.schedule.Longest(counts, breaks); {
	case rested == 0:
	case rested < length:
		return Fact{Kind: "rest_lacks_time", Name: rest.Label, Time: rested, Total: length}, true
	case slept < sleep:
		lack := Fact{Kind: "rest_lacks_sleep", Name: rest.Label, Time: slept, Total: sleep}
		if in.schedule.has(ruleset.Watch) {
			lack.Activity = ruleset.Watch
		}
		return lack, true
	}
	return Fact{}, false
}

func (in inspector) restBarred(rest *ruleset.Stretch, requirement *formula.Formula) Fact {
	if rest.Refusal != "" {
		return Fact{Kind: "rest_refused", Name: rest.Label, Other: rest.Refusal}
	}
	return Fact{Kind: "rest_barred", Name: rest.Label, Other: in.book.Requirement(requirement)}
}
