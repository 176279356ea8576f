package pages

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

const phoneLogLength = 10

func showMe(v *Request) (any, error) {
	if v.IsGM() {
		return nil, ErrNoToken
	}
	return showTable(v)
}

// news is the latest change of the rules. A phone remembers the Mark of one that was read.
type news struct {
	Entry *view.Entry
	Mark  string
}

// playerParts takes all but the player's own card from their view, and never from the state.
func playerParts(r Moment, role campaign.Role) ([]Part, error) {
	id := role.Player
	seat, err := r.Seat(id)
	if err != nil {
		return nil, err
	}
	players, err := r.players()
	if err != nil {
		return nil, err
	}
	status, book := players.For(id), r.Table().Book()
	var latest news
	if entry := r.RulesNews(id); entry != nil {
		latest = news{entry, markOf(fmt.Sprint(entry.Clock, entry.Notes))}
	}
	story, err := storyOf(r.PlayerLog(id, phoneLogLength))
	var roll wantedRoll
	if status.Fight != nil && slices.Contains(status.Fight.Owing, id) {
		roll = wantedRoll{id.Ref(), book.Initiative != nil}
	}
	uses, failed := seat.Uses()
	return slices.Concat([]Part{
		{id: "news", template: "news", data: latest},
		{id: "own", template: "own", data: seat.Card(status), rough: r.rough},
		{id: "roll", template: "roll", data: roll},
		{id: "uses", template: "uses", data: uses},
		{id: "order", template: "order", data: status.Fight},
		{id: "foes", template: "foes", data: status.Monsters()},
	}, list("companions", r.companions(status, "companion-", "companion")), list("story", story)), cmp.Or(err, failed)
}

func (r Moment) companions(status view.PlayerStatus, prefix, template string) (parts []Part) {
	for _, companion := range status.Companions(r.Table().Book()) {
		parts = append(parts, Part{id: prefix + string(companion.ID), template: template, data: companion})
	}
	return parts
}

// wantedRoll has no Ref unless the player's initiative is wanted.
type wantedRoll struct {
	Ref string
	// ByRules is true where the dice alone are given.
	ByRules bool
}

type episode struct {
	ID string
	view.Entry
}

// storyOf names each entry by its content, since the log's numbers are secret. The newest comes first.
func storyOf(log view.Log) ([]Part, error) {
	var story []Part
	repeats := map[string]int{}
	for _, entry := range log.Entries {
		content, err := json.Marshal(entry)
		if err != nil {
			return nil, err
		}
		mark := markOf(string(content))
		repeats[mark]++
		id := fmt.Sprint("episode-", mark, "-", repeats[mark])
		story = append(story, Part{id: id, template: "episode", data: episode{id, entry}})
	}
	slices.Reverse(story)
	return story, nil
}
