package campaign_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// If a test here fails, campaigns that people have saved would be misread: mend the program, never the file.
const format1 = "testdata/format-1/"

var format1Table = []string{
	"Éowen ok 42/42 48/90", "Søl, Jr. dying -10/20", "Brann the Red ok 47/100", "Troll ok 20/40 80/80", "Wight ok 25/30",
}

func TestFormat1State(t *testing.T) {
	g := openCopy(t, format1)
	g.want("the table", format1Table, g.summary())
	state, brann, troll := g.state(), g.character("Brann"), g.character("Troll")
	g.want("the clock", "1 21:15:12", fmt.Sprint(state.Clock.Day(), " ", state.Clock.Time()))
	g.want("the rules", "house.toml second [hardy]",
		fmt.Sprint(state.Book.Text[0].Name, " ", state.Book.Text[0].Version, " ", state.Book.Text[0].Proposals))
	g.want("the options", "[round=6s die=6 limb_regrowth=1h comfort=75%]", fmt.Sprint(state.Book.Settings))
	g.want("the removed", []engine.ID{"54e917a60708"}, state.Retired)
	g.want("whose turn it is", brann.ID, state.Fight.Current)
	g.want("the night's seconds left", 19800, int(state.Night.Left()))
	g.want("hidden", true, g.character("Wight").Hidden)
	g.want("stun", []engine.Condition{{ID: 2, Sort: engine.Stunned, Penalty: 25, Rounds: 3}}, brann.Having(engine.Stunned))
	g.want("injuries", []engine.Condition{{ID: 3, Sort: engine.Injured, Name: "cracked rib", Penalty: 15, Ends: 864000, Fades: 86400}},
		brann.Having(engine.Injured))
	g.want("limbs", []engine.Condition{{ID: 1, Sort: engine.Maimed, Name: "arm", Ends: 15300}}, troll.Having(engine.Maimed))
	g.want("wounds", []engine.Wound{{Kind: "sunlight", Weakness: true, Points: 9}, {Kind: "fire", Points: 11}}, troll.Pool("hits").Wounds)
	g.want("the carry", "122/175", g.character("Éowen").Pool("mana").Carry.String())
	notices := g.TakeNotices(t.Context())
	g.want("only the correction is news", true, len(notices) == 1 && notices[0].Correction)
}

// stored gives the JSON that a query finds in the file as it was saved.
func (g savedGame) stored(query string) (all []string) {
	db, err := sql.Open("sqlite", "file:"+format1+"campaign.recoup?immutable=1")
	g.check(err)
	defer db.Close()
	rows, err := db.Query(query)
	g.check(err)
	for rows.Next() {
		all = append(all, "")
		g.check(rows.Scan(&all[len(all)-1]))
	}
	g.check(rows.Err())
	return all
}

// wantKept checks that a value which was read still has every field that was stored. It may have more.
func (g savedGame) wantKept(what, stored string, read any) {
	g.Helper()
	var want, got any
	data, err := json.Marshal(read)
	g.check(err)
	g.check(json.Unmarshal(data, &got))
	g.check(json.Unmarshal([]byte(stored), &want))
	added := cmp.FilterPath(func(path cmp.Path) bool {
		field, inObject := path.Last().(cmp.MapIndex)
		if !inObject {
			return false
		}
		old, _ := field.Values()
		return !old.IsValid()
	}, cmp.Ignore())
	if diff := cmp.Diff(want, got, added); diff != "" {
		g.Errorf("%s (-stored +read):\n%s", what, diff)
	}
}

func TestFormat1Log(t *testing.T) {
	g := openCopy(t, format1)
	entries := g.log().Entries
	changes := g.stored("SELECT record -> '$.outcome.changes' FROM entry ORDER BY number")
	if len(entries) != 37 || len(changes) != 37 {
		t.Fatalf("read %d of %d entries, want 37", len(entries), len(changes))
	}
	for i, entry := range entries {
		g.wantKept(entry.Command, changes[i], entry.Changes)
		g.want(entry.Command+" is undone", entry.Number == 32 || entry.Number == 33, entry.Undone)
	}
	g.want("the camp's seconds", 9000, int(entries[15].Passed))
	g.want("a player's entry", "heal Brann 4 by Brann the Red", entries[29].Command+" by "+entries[29].By)
	g.want("the redo's target", int64(31), entries[36].Target)
	g.check(g.Read(t.Context(), func(r *campaign.Reading) error {
		log := r.Log("9a116045d747", 0)
		var numbers []int64
		for _, entry := range log.Entries {
			numbers = append(numbers, entry.Number)
		}
		g.want("the troll's entries", []int64{5, 18, 21, 22, 23, 26}, numbers)
		return nil
	}))
}

func TestFormat1InvitationAndKey(t *testing.T) {
	g := openCopy(t, format1)
	token, err := os.ReadFile(format1 + "invitation.txt")
	g.check(err)
	brann := g.character("Brann").ID
	g.check(g.Read(t.Context(), func(r *campaign.Reading) error {
		holder, err := r.Holder(campaign.HashOf(strings.TrimSpace(string(token))))
		g.want("the token's holder is Brann", true, holder == campaign.AsPlayer(brann))
		return err
	}))
	g.want("the repeat's entry", int64(30), g.asPlayerOf("Brann").withKey("tap-1").play("heal Brann 4").Number)
	g.want("the table", format1Table, g.summary())
}

// inFormat1 puts a character's conditions back into the lists that format 1 had.
func inFormat1(state *engine.State, c *engine.Character) any {
	type object = map[string]any
	old := struct {
		*engine.Character
		Marks    []string `json:"conditions"`
		Bleeding int64    `json:"bleeding"`
		Boosts   []object `json:"boosts"`
		Stuns    []object `json:"stuns"`
		Injuries []object `json:"injuries"`
		Limbs    []object `json:"limbs"`
	}{Character: c}
	for _, held := range c.Conditions {
		switch held.Sort {
		case engine.Marked:
			old.Marks = append(old.Marks, held.Name)
		case engine.Bleeding:
			old.Bleeding = held.Number
		case engine.Boosted:
			old.Boosts = append(old.Boosts, object{"name": held.Name, "effects": held.Effects, "ends": held.Ends})
		case engine.Stunned:
			old.Stuns = append(old.Stuns, object{"penalty": held.Penalty, "rounds": held.Rounds})
		case engine.Injured:
			days := (held.Ends - held.Fades + state.Book.Injuries.FadeEvery) / gametime.Day
			old.Injuries = append(old.Injuries, object{"name": held.Name, "penalty": held.Penalty, "days": days, "fades": held.Fades})
		case engine.Maimed:
			old.Limbs = append(old.Limbs, object{"name": held.Name, "regrows": held.Ends})
		}
	}
	return old
}

func fightInFormat1(fight *engine.Fight) any {
	if fight == nil {
		return nil
	}
	return map[string]any{"order": fight.Order, "current": fight.Current, "round": fight.Round, "begun": fight.Begun}
}

func TestFormat1UndoesToTheStart(t *testing.T) {
	g := openCopy(t, format1)
	g.play("redo")
	g.play("redo")
	g.refuses("redo", usererror.Refused)
	g.want("after both redos", "Wight dead 0/30", g.summary()[4])
	for number := int64(33); number > 1; number-- {
		state := g.state()
		parts := map[string]any{"clock": state.Clock, "night": state.Night, "fight": fightInFormat1(state.Fight)}
		for _, c := range state.Characters {
			parts["character/"+string(c.ID)] = inFormat1(state, c)
		}
		edits := fmt.Sprintf(" FROM entry, json_each(patch) WHERE number = %d AND value -> 'after' NOT NULL", number)
		afters := g.stored("SELECT value -> 'after'" + edits)
		for i, name := range g.stored("SELECT value ->> 'part'" + edits) {
			if name != "rules" && name != "roster" {
				g.wantKept(fmt.Sprint(name, " after entry ", number), afters[i], parts[name])
			}
		}
		g.want("the entry undone", number, g.play("undo").Target)
	}
	g.refuses("undo", usererror.Refused)
	start := g.state()
	g.want("the start", "0 0 first comfort=25%",
		fmt.Sprintf("%d %d %s %s", len(start.Characters), start.Clock.Elapsed, start.Book.Text[0].Version, start.Book.Settings[3]))
	for range 30 {
		g.play("redo")
	}
	g.want("the table, redone", format1Table, g.summary())
}

func TestFormat1PlaysOn(t *testing.T) {
	g := openCopy(t, format1)
	for _, text := range []string{"fight end", "stanch Brann", "heal Søl 15", "resume"} {
		g.play(text)
	}
	g.want("the end of the night", "02:45:12", g.state().Clock.Time())
	g.want("the troll's lost limbs", 0, len(g.character("Troll").Having(engine.Maimed)))

	// The seed still gives the dice that it gave.
	for g.play("undo").Target != 21 {
	}
	if faces := g.play("damage Troll 2d6 --kind fire").Changes[0].Rolls[0].Faces; !slices.Equal(faces, []int64{5, 6}) {
		t.Errorf("rolled %v, want 5 and 6", faces)
	}
}
