package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Companion is a party member as the other players, and a television, see them.
type Companion struct {
	Named
	State engine.Vitality
	// Doing reads "asleep" or "away", and is "" for one who is up and about, or down.
	Doing   string
	Penalty int64
	// Bars are the main pool and the one for casting, and Minor the others.
	Bars, Minor []Gauge
	Remarks     []Remark
}

func (c Companion) Down() bool { return c.State != engine.OK }

// companionOf takes a character with only what companions may know.
func (p Players) companionOf(c Character) Companion {
	seen := Companion{Named: Named{c.ID, c.Name}, State: c.State, Remarks: namingBleeding(c.Remarks())}
	if c.State.Alive() {
		seen.Penalty = c.ActionPenalty
	}
	if c.Away {
		seen.Doing = "away"
	} else if c.State == engine.OK && c.Activity != ruleset.Active {
		seen.Doing = c.Activity.Doing()
	}
	for _, gauge := range c.gauges(p.book) {
		switch {
		case gauge.Main:
			seen.Bars = slices.Insert(seen.Bars, 0, gauge)
		case gauge.Max == 0:
		case gauge.absorbs(p.book):
			seen.Remarks = append(seen.Remarks, gauge.asRemark())
		case c.Casts && gauge.Name == p.book.Spending.Pool:
			seen.Bars = append(seen.Bars, gauge)
		default:
			seen.Minor = append(seen.Minor, gauge)
		}
	}
	return seen
}

// absorbs is true of a pool that takes blows in another's place, as temporary HP do.
func (g Gauge) absorbs(book *ruleset.Book) bool {
	written := book.Pool(g.Name)
	return written != nil && written.Absorbs != ""
}

func (g Gauge) asRemark() Remark {
	text := fmt.Sprint(g.Current, " ", g.Label)
	return Remark{Tone: Boon, Text: text, Tag: Tag{"shield", text}}
}

// namingBleeding says in a word what the GM's tags leave to their icon. Neither a phone nor a television can point at one to ask.
func namingBleeding(remarks []Remark) []Remark {
	for i, remark := range remarks {
		if wound := remark.Condition; wound != nil && wound.Kind == engine.Bleeding {
			remarks[i].Short = phrase.Capital(strings.TrimSpace(fmt.Sprintf("%s bleeding %d/round", wound.Name, wound.Number)))
		}
	}
	return remarks
}

// Companions leaves out a player's own character.
func (p Players) Companions(you engine.ID) []Companion {
	return lists.Filter(p.party, func(c Companion) bool { return c.ID != you })
}

// WhoseTurn says whose turn it is, as players know it.
type WhoseTurn struct {
	// Now is "" while initiative is being rolled, and Next if that is not known.
	Now, Next string
	// Yours is true on a player's own turn. Otherwise Wait is how many turns away theirs is, or 0 if that is not known.
	Yours bool
	Wait  int
}

// Turn is nil while players know of no fight. A television gives no id.
func (p Players) Turn(you engine.ID) *WhoseTurn {
	fight := p.Fight()
	if fight == nil {
		return nil
	}
	at := slices.IndexFunc(fight.Order, func(turn SeenTurn) bool { return turn.Current })
	if at < 0 {
		return &WhoseTurn{}
	}
	coming := fight.Order[at+1:]
	if reroll := p.book.Reroll(); reroll != ruleset.RerollAsk && reroll != ruleset.RerollAuto {
		coming = slices.Concat(coming, fight.Order[:at])
	}
	coming = lists.Filter(coming, func(turn SeenTurn) bool { return !turn.Skipped })
	isYours := func(turn SeenTurn) bool { return you != "" && turn.ID == you }
	turn := &WhoseTurn{Now: fight.Order[at].Name, Yours: isYours(fight.Order[at]), Wait: slices.IndexFunc(coming, isYours) + 1}
	if len(coming) > 0 {
		turn.Next = coming[0].Name
	}
	return turn
}

// Combatant is one name on a television.
type Combatant struct {
	Name string
	// Place counts from 1 in the turn order, and is 0 for one who is not in it. Owes is true if their initiative is wanted.
	Place         int
	Current, Owes bool
	// A monster has Health, and a party member is a Member.
	Health Health
	Member *Companion
}

// Board is everyone whom the players can see: those in the turn order first, then the rest of the party, then the other monsters.
func (p Players) Board() (all []Combatant) {
	fight := p.Fight()
	if fight == nil {
		fight = &SeenFight{}
	}
	waiting := slices.Clone(p.party)
	for i, turn := range fight.Order {
		next := Combatant{Name: turn.Name, Place: i + 1, Current: turn.Current, Health: turn.Health}
		if at := slices.IndexFunc(waiting, func(c Companion) bool { return c.ID == turn.ID }); at >= 0 {
			next.Member, next.Owes = new(waiting[at]), slices.Contains(fight.Owing, turn.ID)
			waiting = slices.Delete(waiting, at, at+1)
		}
		all = append(all, next)
	}
	for i, member := range waiting {
		all = append(all, Combatant{Name: member.Name, Member: &waiting[i], Owes: slices.Contains(fight.Owing, member.ID)})
	}
	for _, monster := range p.Bystanders() {
		all = append(all, Combatant{Name: monster.Name, Health: monster.Health})
	}
	return all
}

// Bystanders are the monsters in sight that have no turn.
func (p Players) Bystanders() []Seen {
	return slices.DeleteFunc(p.shared.Monsters(), func(monster Seen) bool { return monster.HasTurn })
}
