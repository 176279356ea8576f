package view

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// PlayerStatus is the table as one player knows it. Every field is copied in by name, so
// that nothing added to the GM's view can reach a player by accident.
type PlayerStatus struct {
	Clock      Clock             `json:"clock"`
	Rules      string            `json:"rules"`
	RulesName  string            `json:"rules_name"`
	Options    []ruleset.Setting `json:"options"`
	Labels     Labels            `json:"labels"`
	You        engine.ID         `json:"you"`
	Characters []Seen            `json:"characters"`
	Fight      *SeenFight        `json:"fight,omitempty"`
	// NightLeft is as in Status.
	NightLeft gametime.Duration `json:"night_left,omitempty"`
}

// Seen is the player's own character in full, a companion's pools, or a monster as a word.
type Seen struct {
	Name    string `json:"name"`
	Monster bool   `json:"monster"`
	Health  Health `json:"health,omitempty"`
	// HasTurn is true of a monster that is in the turn order.
	HasTurn bool `json:"-"`
	// Character is nil for a monster.
	*Character
}

// Health is all that players know of a monster's hits.
type Health string

const (
	Unhurt    Health = "unhurt"
	Hurt      Health = "hurt"
	BadlyHurt Health = "badly hurt"
	Down      Health = "down"
)

// SeenFight has no round number, which would count the rounds fought out of sight.
type SeenFight struct {
	Order []SeenTurn `json:"order"`
	// Owing are the party members whose initiative is wanted.
	Owing []engine.ID `json:"owing,omitempty"`
}

type SeenTurn struct {
	Name    string `json:"name"`
	Current bool   `json:"current"`
	Down    bool   `json:"down"`
	// ID is given for the party alone.
	ID engine.ID `json:"id,omitempty"`
	// Health is given for monsters alone.
	Health Health `json:"-"`
	// Skipped is true of one whose turn is passed over. A party member who is down may still have one, for a death save.
	Skipped bool `json:"-"`
}

// Players is the work that all the players' views of one state have in common.
type Players struct {
	// shared has the whole party in full, and so is for nobody's eyes.
	shared PlayerStatus
	book   *ruleset.Book
	// party is how each member looks to the others.
	party []Companion
}

// ForPlayers is the same for any two states that differ only in secrets.
func ForPlayers(state *engine.State) (Players, error) {
	status := PlayerStatus{Clock: Now(state), Rules: state.Book.ID, RulesName: state.Book.Name, Options: state.Book.Settings}
	known := KnownNames(state)
	status.Labels, status.Fight = LabelsOf(state.Book), seenFight(state, known)
	for _, c := range state.Characters {
		switch {
		case c.Hidden:
		case c.Monster:
			seen := Seen{Name: known[c.ID], Monster: true, Health: healthOf(state.Book, c), HasTurn: hasTurn(state, c)}
			status.Characters = append(status.Characters, seen)
		default:
			full, err := InFull(state, c)
			if err != nil {
				return Players{}, err
			}
			status.Characters = append(status.Characters, Seen{Name: c.Name, Character: &full})
		}
	}
	if left := state.Interrupted(); left != nil {
		status.NightLeft = left.Left()
	}
	players := Players{shared: status, book: state.Book}
	for _, seen := range status.Party() {
		players.party = append(players.party, players.companionOf(seen.asCompanion()))
	}
	return players, nil
}

// Fight is nil while players know of none.
func (p Players) Fight() *SeenFight { return p.shared.Fight }

// For is the view of one character's player.
func (p Players) For(you engine.ID) PlayerStatus {
	status := p.shared
	status.You, status.Characters = you, slices.Clone(status.Characters)
	for i, seen := range status.Characters {
		if !seen.Monster && seen.ID != you {
			status.Characters[i].Character = new(seen.asCompanion())
		}
	}
	return status
}

func (c Character) asCompanion() Character {
	seen := Character{
		ID: c.ID, Name: c.Name, Activity: c.Activity, State: c.State, Pools: map[string]Pool{}, PoolOrder: c.PoolOrder, Penalty: c.Penalty,
	}
	seen.Away, seen.ActionPenalty, seen.CastingPenalty, seen.Casts = c.Away, c.ActionPenalty, c.CastingPenalty, c.Casts
	seen.Under = lists.Filter(c.Under, func(held Condition) bool { return held.Public })
	seen.Busy = c.Busy
	for name, pool := range c.Pools {
		seen.Pools[name] = Pool{
			Name: name, Label: pool.Label, Current: pool.Current, Max: pool.Max, Taken: pool.Taken, Penalty: pool.Penalty,
			Pips: pool.Pips, Open: pool.Open, Main: pool.Main, ShowTaken: pool.ShowTaken,
		}
	}
	return seen
}

func hasTurn(state *engine.State, c *engine.Character) bool {
	return state.Fight != nil && slices.ContainsFunc(state.Fight.Order, func(turn engine.Turn) bool { return turn.Who == c.ID })
}

func healthOf(book *ruleset.Book, c *engine.Character) Health {
	switch hits := c.Pool(book.Damage.Pool); {
	case c.State != engine.OK:
		return Down
	case hits == nil || hits.Taken() == 0:
		return Unhurt
	case hits.Current() > hits.Taken():
		return Hurt
	}
	return BadlyHurt
}

// seenFight never leaves the marker on nobody during a hidden monster's turn: it goes to the
// next who can be seen standing or, if the round has no more of those, stays with the last.
func seenFight(state *engine.State, known map[engine.ID]string) *SeenFight {
	if state.Fight == nil {
		return nil
	}
	fight := &SeenFight{}
	holder, next, last := -1, -1, -1
	for _, turn := range state.Fight.Order {
		c, place := state.Character(turn.Who), len(fight.Order)
		if c.Hidden {
			continue
		}
		switch standing := state.TakesTurns(c); {
		case c.ID == state.Fight.Current:
			holder = place
		case standing && !turn.Acted && next < 0:
			next = place
		case standing && turn.Acted:
			last = place
		}
		seen := SeenTurn{Name: known[c.ID], Down: c.State != engine.OK}
		if c.Monster {
			seen.Health, seen.Skipped = healthOf(state.Book, c), seen.Down
		} else {
			seen.ID, seen.Skipped = c.ID, !state.TakesTurns(c)
		}
		fight.Order = append(fight.Order, seen)
	}
	if len(fight.Order) == 0 {
		return nil
	}
	for _, place := range []int{holder, next, last} {
		if place >= 0 && !state.Fight.Asking {
			fight.Order[place].Current = true
			break
		}
	}
	fight.Owing = lists.Filter(engine.IDs(state.Present()), func(id engine.ID) bool { return OwesRoll(state, id) })
	return fight
}

// OwesRoll reports whether a party member's initiative is wanted: it is not yet in a fight that players can see, or the round waits for it.
func OwesRoll(state *engine.State, id engine.ID) bool {
	if state.Fight == nil || state.Fight.HasLeft(id) || state.Character(id).Away || !state.TakesTurns(state.Character(id)) {
		return false
	}
	visible := false
	for _, turn := range state.Fight.Order {
		if turn.Who == id {
			return turn.Owed
		}
		visible = visible || !state.Character(turn.Who).Hidden
	}
	return visible
}

// ForPlayer keeps what happened to one character. The GM's words may name a hidden
// monster, and the log's numbers would count the entries about one.
func (e Entry) ForPlayer(you engine.ID, ownCommand bool) Entry {
	seen := Entry{Clock: e.Clock, Passed: e.Passed, Changes: e.About(you).Changes, DryRun: e.DryRun, By: e.By}
	if ownCommand {
		seen.Command, seen.Says = e.Command, e.Says
	}
	return seen
}

// AsAnswerTo is the answer to a player's own command, which also tells what it did for a companion's pools.
// Unless time passes, such a command reaches nobody but the party.
func (e Entry) AsAnswerTo(you engine.ID) Entry {
	seen := e.ForPlayer(you, true)
	for _, change := range e.Changes {
		if change.ID != you && e.Passed == 0 && len(change.Pools) > 0 {
			seen.Changes = append(seen.Changes, Change{ID: change.ID, Name: change.Name, Pools: change.Pools})
		}
	}
	return seen
}

// Party leaves the monsters out.
func (s PlayerStatus) Party() []Seen {
	return lists.Filter(s.Characters, func(c Seen) bool { return !c.Monster })
}

func (s PlayerStatus) Monsters() []Seen {
	return lists.Filter(s.Characters, func(c Seen) bool { return c.Monster })
}
