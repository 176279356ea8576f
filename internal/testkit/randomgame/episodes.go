package randomgame

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// Episodes are each a few commands of which one builds on another, as single ones seldom do. Any command may be refused.
func (g Game) Episodes(t *rapid.T) [][]string {
	return lists.Map(g.stories(t), func(story func() []string) []string { return story() })
}

// Episode is one of the Episodes.
func (g Game) Episode(t *rapid.T) []string {
	stories := g.stories(t)
	// Draws lean towards small numbers, and the remainder of a large one does not.
	return stories[rapid.Uint64().Draw(t, "story")%uint64(len(stories))]()
}

func (g Game) stories(t *rapid.T) []func() []string {
	e := episode{Game: g, t: t}
	stories := []func() string{e.injuries, e.firstAid, e.fight, e.counter, e.boost, e.lifeKept, e.remedies, e.tiredness, e.maximum,
		e.turnTime}
	if g.acts() {
		stories = append([]func() string{e.task, e.task, e.owedRoll, e.firstAid, e.counter}, stories...)
	}
	return lists.Map(stories, func(story func() string) func() []string {
		return func() []string {
			cast := strings.NewReplacer("PATIENT", pick(t, "Ann", "Bo", "Orc"), "HELPER", pick(t, "Bo", "Ann"))
			return strings.Split(cast.Replace(story()), "; ")
		}
	})
}

func (g Game) acts() bool { return g.Ruleset == Acting || g.Ruleset == Slow }

// episode writes its commands with "; " between them, for a PATIENT and a HELPER.
type episode struct {
	Game
	t *rapid.T
}

// rolled is for an open-ended d100.
func (e episode) rolled() string {
	return pick(e.t, " --rolled 88", "", " --rolled 44", " --rolled 140", " --rolled -30")
}

func (e episode) injuries() string {
	t := e.t
	return fmt.Sprintf("injure PATIENT shin %d%s; damage PATIENT 2 -%d; treat PATIENT shin%s%s; %s; %s",
		between(t, 1, 60), pick(t, "", " --type bone", " --type organ --head"), between(t, 1, 25),
		e.rolled(), pick(t, "", "", " --care none", " --care spell"),
		pick(t, "treat PATIENT injury", "treat PATIENT injury --rolled 70", "treat PATIENT injury --days 2"),
		pick(t, "wait 1s --anyway", "cure PATIENT shin --by 4", "use PATIENT permanent-injury --rolled 50", "dismiss PATIENT"))
}

func (e episode) firstAid() string {
	aid := pick(e.t, "pressure", "stitches", "cautery")
	if e.acts() {
		aid = pick(e.t, "bind", "bind", "first-aid")
	} else if !strings.HasPrefix(e.Ruleset, "rmu") {
		aid = "first-aid"
	}
	// Half of the time, the patient has been working on the same wound.
	own := pick(e.t, "", "use PATIENT "+aid+" --rolled 140 --meanwhile; ")
	return fmt.Sprintf("damage PATIENT 1 b%d; %suse HELPER %s --on PATIENT%s --meanwhile; %s", between(e.t, 1, 7), own, aid, e.rolled(),
		pick(e.t, "set HELPER hits.current=2; bleed HELPER 1", "round", "reopen PATIENT", "stop HELPER",
			"mark HELPER unconscious --for 15s"))
}

func (e episode) fight() string {
	return fmt.Sprintf("initiative everyone 1d20; mark PATIENT %s --until-turn-end HELPER; %s", pick(e.t, e.declared()...),
		pick(e.t, "next", "round 7", "next; next; next", "round 5; fight end", "initiative PATIENT none"))
}

func (e episode) counter() string {
	back := pick(e.t, "day", "never")
	if e.acts() {
		back = pick(e.t, "nap", "night", back)
	} else if isFifth(e.Ruleset) {
		back = pick(e.t, "short", "long", back)
	}
	return fmt.Sprintf("counter PATIENT luck 3 --back %s; spend PATIENT %d --pool luck", back, between(e.t, 1, 3))
}

func (e episode) maximum() string {
	return fmt.Sprintf("boost PATIENT Aid hits=%s --for 20s; damage PATIENT 4; boost PATIENT Aid hits=%s --for 1m; "+
		"boost PATIENT Sap hits=-3 --for 40s",
		pick(e.t, "8", "2"), pick(e.t, "5", "-2"))
}

func (e episode) turnTime() string {
	return fmt.Sprintf("initiative HELPER=30 PATIENT=20; next; mark PATIENT %s --for %s rounds; next; next",
		pick(e.t, append(e.declared(), "dazed")...), pick(e.t, "2", "3"))
}

func (e episode) boost() string {
	effect := "hits=7"
	if e.acts() {
		effect = pick(e.t, effect, "resists=fire", "proof=fear")
	} else if isFifth(e.Ruleset) {
		effect = pick(e.t, effect, "resistant=fire")
	}
	return fmt.Sprintf("boost PATIENT Ward %s%s; boost PATIENT Ward off; %s",
		effect, pick(e.t, "", " --for 5m"), pick(e.t, "damage PATIENT 4 fire", "boost PATIENT Ward on"))
}

func (e episode) lifeKept() string {
	time := e.Duration(e.t) + 1
	return fmt.Sprintf("remedy keep cost=0 mark=lifekeeping for=%ds; use HELPER keep --on PATIENT; %s", time,
		pick(e.t, "mark PATIENT mortal_wound --for 1m", "mark PATIENT mortal_wound --for 3 turns", "set PATIENT hits.current=-91"))
}

func (e episode) remedies() string {
	effects := pick(e.t, "treats=any days=5 days_as=hours", "treats=bone,skin up_to=20 days_as=minutes", "raises=hits:10 for=1h",
		"heal=1d6! pool=hits,"+e.magic(), "mark=unconscious for=3m", "fatigue=30", "treats=any days=9 days_as=rounds")
	return "remedy tonic " + effects + "; give PATIENT tonic 1; injure PATIENT wrist 17; use HELPER tonic --on PATIENT"
}

func (e episode) tiredness() string {
	switch {
	case e.acts():
		return fmt.Sprintf("mark PATIENT %s %d; spend PATIENT 30 --pool exhaustion_points; set PATIENT proof=%s",
			pick(e.t, marks...), between(e.t, 2, 6), pick(e.t, marks...))
	case strings.HasPrefix(e.Ruleset, "rmu"):
		return fmt.Sprintf("damage PATIENT 0 f%d prone; use PATIENT endurance%s", between(e.t, 5, 60), e.rolled())
	}
	return "spend PATIENT 30 --pool exhaustion_points; mark PATIENT prone"
}

func (e episode) task() string {
	return pick(e.t,
		"use HELPER tend --on PATIENT --meanwhile",
		fmt.Sprintf("injure PATIENT hip %d --type bone; injure PATIENT toe 5; treat PATIENT toe; "+
			"use HELPER splint %s--on PATIENT%s --meanwhile",
			between(e.t, 1, 40), pick(e.t, "", "oak "), e.rolled()),
		"use HELPER tend --on everyone --meanwhile; bleed HELPER 1",
		"use party tend --on PATIENT --meanwhile; mark HELPER "+pick(e.t, marks...)+" --for 4s")
}

func (e episode) owedRoll() string {
	return "use PATIENT dare; " + pick(e.t, "use PATIENT dare", "use PATIENT steel --failed", "use PATIENT steel calm --modifier 10",
		"dismiss PATIENT steel", "next")
}
