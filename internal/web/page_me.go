package web

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/view"
)

const phoneLogLength = 10

func init() {
	addRoute(route{pattern: "GET " + playerBase, template: "me.html", title: "Me", forPlayers: true, feed: tableFeed, show: func(v *visit) (any, error) {
		if v.player == "" {
			return nil, errNoToken
		}
		return showTable(v)
	}})
}

type companion struct {
	view.Character
	Gauges []gauge
}

// news is the latest change of the rules. A phone remembers the Mark of one that was read.
type news struct {
	Entry *view.Entry
	Mark  string
}

// playerParts takes all but the player's own card from their view, and never from the state.
func playerParts(r moment, id engine.ID) ([]part, error) {
	you, err := campaign.PlayerOf(r.State, id)
	if err != nil {
		return nil, err
	}
	players, err := r.players()
	if err != nil {
		return nil, err
	}
	status := players.For(id)
	var companions []part
	for _, seen := range status.Party() {
		if seen.ID != id {
			shown := companion{*seen.Character, gaugesOf(*seen.Character, r.State.Book)}
			companions = append(companions, part{id: "companion-" + string(seen.ID), template: "companion", data: shown})
		}
	}
	var latest news
	if latest.Entry, err = r.RulesNews(id); err != nil {
		return nil, err
	} else if latest.Entry != nil {
		latest.Mark = markOf(fmt.Sprint(latest.Entry.Clock, latest.Entry.Notes))
	}
	log, err := r.PlayerLog(id, phoneLogLength)
	if err != nil {
		return nil, err
	}
	story, err := storyOf(log)
	yours := func(turn view.SeenTurn) bool { return turn.Current && turn.Name == you.Name }
	own := card{state: r.State.Only(you), Turn: status.Fight != nil && slices.ContainsFunc(status.Fight.Order, yours)}
	return slices.Concat([]part{
		{id: "news", template: "news", data: latest},
		{id: "own", template: "own", data: own},
		{id: "order", template: "order", data: status.Fight},
		{id: "foes", template: "foes", data: status.Monsters()},
	}, list("companions", companions), list("story", story)), err
}

type episode struct {
	ID string
	view.Entry
}

// storyOf names each entry by its content, since the log's numbers are secret. The newest comes first.
func storyOf(log view.Log) ([]part, error) {
	var story []part
	repeats := map[string]int{}
	for _, entry := range log.Entries {
		content, err := json.Marshal(entry)
		if err != nil {
			return nil, err
		}
		mark := markOf(string(content))
		repeats[mark]++
		id := fmt.Sprint("episode-", mark, "-", repeats[mark])
		story = append(story, part{id: id, template: "episode", data: episode{id, entry}})
	}
	slices.Reverse(story)
	return story, nil
}
