package command

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var remedyVerbs = []*Verb{
	{
		Name: "use", Args: "WHO ACTION [AMOUNT]", Least: 2, Most: 3, Changes: true, Slots: []Slot{SlotWho, SlotUsable, SlotText},
		Flags:   []Flag{{Name: "on", Value: "WHO", Slot: SlotWho, Summary: "someone else to use it on"}, rolledFlag, anywayFlag},
		Players: true, Says: "$1 uses $2",
		Summary: "Use a remedy, or an action of the ruleset", Example: "use Aria redleaf --on Brann --rolled 9",
		Details: "rules show lists the ruleset's actions, and remedy the table's own.",
		build: func(b *binder) engine.Action {
			use := engine.Use{Who: b.who(), Name: b.Args[1], Amount: b.optionalAmount(2), Rolled: b.rolled(), Anyway: b.Has("anyway")}
			if on, given := b.Flag("on"); given {
				use.On = b.others([]string{on})
			}
			if use.ByPlayer = b.player != nil; use.ByPlayer {
				check(b.player.mayUse(use.Name))
			}
			return use
		},
	},
	{
		Name: "remedy", Args: "[NAME EFFECT=VALUE...|NAME none]", Most: Unbounded, Changes: true, Slots: []Slot{SlotRemedy, SlotText},
		lists: isBare, Says: "The remedy $1 is made",
		saysInstead: byWord(1, map[string]string{ruleset.None: "The remedy $1 is removed"}),
		Summary:     "Make the table's own herb, potion or spell, or list them", Example: "remedy redleaf heal=2d6 stanch=4",
		Details: "The effects are heal (an amount), pool (hits if left out), stanch and unstun (a number, or all), natural (on, to " +
			"leave weakness damage), and rounds (to heal that much at each of so many rounds' ends). One with a cost is a spell, " +
			"paid from the usual pool unless from names another; any other takes a dose.",
		build: buildRemedy,
	},
	{
		Name: "give", Args: "WHO REMEDY [N|none]", Least: 2, Most: 3, Changes: true, Slots: []Slot{SlotWho, SlotRemedy, SlotText},
		Says: "$1 is given $3 of $2", saysInstead: byWord(2, map[string]string{"": "$1 is given $2", ruleset.None: "$1 loses $2"}),
		Summary: "Hand out doses, or teach a spell", Example: "give Aria redleaf 3",
		Details: "With no number it is one dose, or the spell. A minus takes doses back, and none takes the spell or every dose away. " +
			"A player sees and uses only what their character has been given; the GM can cast any spell for anyone.",
		build: func(b *binder) engine.Action {
			give := engine.Give{Who: b.who(), Remedy: b.Args[1], None: b.Word(2) == ruleset.None}
			if len(b.Args) > 2 && !give.None {
				give.Count = new(must(dice.Parse(b.Args[2])))
			}
			return give
		},
	},
}

// mayUse keeps from one who is down what the rules allow only so that the GM can speak for a helper, such as a potion.
func (p *player) mayUse(name string) error {
	switch action := p.table.Book.ActionCalled(name); {
	case action == nil || p.table.AsKnownTo(p.Character).Remedy(name) != nil:
	case !action.Players:
		return OnlyGM(action.Label)
	case p.State != engine.OK && action.Target != ruleset.OnSelf:
		return usererror.New(usererror.Forbidden, "%s is %s, and cannot use %s: a companion or the GM can", p.Name, p.State, action.Label)
	}
	return nil
}

var remedyEffects = []string{"heal", "pool", "stanch", "unstun", "natural", "rounds", "cost", "from"}

func buildRemedy(b *binder) engine.Action {
	if len(b.Args) == 2 && b.Word(1) == ruleset.None {
		return engine.Withdraw{Name: b.Args[0]}
	}
	if len(b.Args) < 2 || strings.Contains(b.Args[0], "=") {
		fail(b.Verb.Misused("a remedy needs a name, and what it does"))
	}
	book := b.state.Book
	remedy := engine.Remedy{Name: b.Args[0], Pool: book.Damage.Pool}
	var given []string
	for _, setting := range b.settings(b.Args[1:]) {
		effect := strings.Replace(strings.ToLower(setting.Name), "staunch", "stanch", 1)
		if slices.Contains(given, effect) {
			fail(usererror.New(usererror.Invalid, "%s is given twice: keep one", effect))
		}
		given = append(given, effect)
		b.readEffect(&remedy, effect, setting.Value)
	}
	switch costs := slices.Contains(given, "cost"); {
	case !costs && remedy.From != "":
		fail(usererror.New(usererror.Invalid, "only a spell is paid from a pool: give its cost too"))
	case !costs || remedy.From != "":
	case book.Spending == nil:
		fail(&usererror.Advice{
			Code: usererror.Invalid, Cause: book.Name + " has no usual pool to pay from",
			Typed: "name one with from=POOL", Plain: "choose one", Fields: []string{"from="},
		})
	default:
		remedy.From = book.Spending.Pool
	}
	return engine.Prescribe{Remedy: remedy}
}

func (b *binder) readEffect(remedy *engine.Remedy, effect, value string) {
	someOrAll := func() int64 {
		if on, _ := ruleset.ReadSwitch(effect, value); on || strings.EqualFold(value, "all") {
			return engine.Entirely
		}
		return b.whole(effect, value, 1, limits.Amount)
	}
	switch effect {
	case "heal":
		remedy.Heal = new(b.count("healing", value))
	case "pool":
		remedy.Pool = must(b.state.Book.PoolCalled(value)).ID
	case "from":
		remedy.From = must(b.state.Book.PoolCalled(value)).ID
	case "stanch":
		remedy.Stanch = someOrAll()
	case "unstun":
		remedy.Unstun = someOrAll()
	case "natural":
		remedy.Natural = must(ruleset.ReadSwitch(effect, value))
	case "rounds":
		remedy.Rounds = b.whole(effect, value, 1, limits.Amount)
	case "cost":
		remedy.Cost = b.whole(effect, value, 0, limits.Amount)
	default:
		fail(usererror.Unknown("effect", effect, remedyEffects))
	}
}
