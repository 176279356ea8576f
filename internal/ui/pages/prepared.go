package pages

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func init() {
	addRoute(route{pattern: "GET /table/foes", template: "sheet-foes", show: showFoes})
	addRoute(route{pattern: "GET /table/remedies", template: "sheet-remedies", show: showRemedies})
	addRoute(route{pattern: "GET /table/story", template: "sheet-story", show: showStory})
}

// mostListed keeps a large bestiary's dialog quick; its search finds the rest.
const mostListed = 12

type foesDialog struct {
	Search     string
	Found      []listedFoe
	More, All  int
	Encounters []dispatch.Encounter
	// Names are offered where a foe is typed.
	Names []string
}

type listedFoe struct {
	dispatch.Foe
	// Summary reads "Hits 52 (7d10+14) · Level 5 · Deals 2d8".
	Summary string
}

func listedFoes(book *ruleset.Book, foes []dispatch.Foe) (listed []listedFoe) {
	for _, foe := range foes {
		var parts []string
		for _, figure := range foe.Figures {
			part := phrase.Capital(shortLabel(book, figure.Name)) + " " + figure.Value
			if figure.Name == book.Damage.Pool && foe.HitRoll != "" {
				part += " (" + foe.HitRoll + ")"
			}
			parts = append(parts, part)
		}
		if foe.Deals != "" {
			parts = append(parts, "Deals "+foe.Deals)
		}
		if foe.Hidden {
			parts = append(parts, "Arrives hidden")
		}
		listed = append(listed, listedFoe{foe, strings.Join(parts, " · ")})
	}
	return listed
}

func showFoes(v *Request) (any, error) {
	state, err := v.StateWithBestiary()
	if err != nil {
		return nil, err
	}
	shown := foesDialog{Search: v.FormValue("search"), Encounters: dispatch.EncountersOf(state).Encounters}
	for _, foe := range command.Foes(state) {
		shown.Names = append(shown.Names, foe.Name)
	}
	found := dispatch.BestiaryOf(state, shown.Search).Foes
	shown.Found = listedFoes(state.Book, found[:min(len(found), mostListed)])
	shown.More, shown.All = len(found)-len(shown.Found), len(shown.Names)
	return shown, nil
}

type remediesDialog struct {
	Remedies []dispatch.Remedy
	Party    []*engine.Character
	*ruleset.Book
}

func showRemedies(v *Request) (any, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	return remediesDialog{dispatch.RemediesOf(state).Remedies, state.Party(), state.Book}, nil
}

type storyDialog struct {
	Recap   dispatch.Recap
	Date    string
	Example string
}

func showStory(v *Request) (any, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	reply, err := v.Ask("log", "--recap")
	recap, _ := reply.(dispatch.Recap)
	shown := storyDialog{recap, state.DateOf(state.Clock.Day()), "14 March 1492"}
	if calendar := state.Book.Calendar; calendar != nil {
		shown.Example = "1 " + calendar.Months[0] + " 1492"
	}
	return shown, err
}
