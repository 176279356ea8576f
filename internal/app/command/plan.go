package command

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/game/recovery"
)

// NightRequest reads a plan line.
func (l Line) NightRequest(state *engine.State) (asked planner.NightRequest, err error) {
	defer usererror.Catch(&err)
	b := &binder{Line: l, state: state, cast: NewCast(state.Party())}
	asked = planner.NightRequest{Target: planner.FullTarget(state.Present()), Anyway: l.Has("anyway")}
	if l.Has("target") {
		asked.Target = must(ParseTarget(l.Value("target"), state))
	}
	if l.Has("within") {
		if asked.Within = b.duration(l.Value("within")); asked.Within == 0 {
			fail(usererror.New(usererror.Invalid, "a night needs some length: try --within 8h"))
		}
	}
	if l.Has("spare") {
		asked.Spare = b.whoOf([]string{l.Value("spare")})
	}
	return asked, nil
}

// WritePlan gives a plan the camp command that plays it, and its watches as the command rota takes them.
func WritePlan(plan *planner.Plan, state *engine.State, anyway bool) {
	if len(plan.Turns) == 0 {
		return
	}
	// camp splits the night evenly by itself.
	watches := slices.Clone(plan.Turns)
	for i := range watches {
		watches[i].Length = 0
	}
	plan.Rota = engine.WatchList(state, watches)
	list := phrase.Typed(plan.Rota)
	// A standing watch makes the night longer than the ruleset's only if it has its lengths.
	if plan.Length > engine.NightLength(state.Book) {
		plan.Rota = engine.WatchList(state, plan.Turns)
	}
	// The grammar needs no quotes around D'Arcy, but a shell does.
	if !strings.HasPrefix(list, `"`) && strings.ContainsAny(list, "'&;()<>|*?") {
		list = `"` + list + `"`
	}
	plan.Command = "camp " + plan.Length.Short() + " --watch " + list
	if anyway {
		plan.Command += " --anyway"
	}
}

var spacedShare = regexp.MustCompile(`(\d)[\s\p{Zs}]+%`)

// ParseTarget reads "Aria pp=20 hits=full, party hits=75%". A name alone asks
// for all its pools, and pools with no name before them are the party's.
func ParseTarget(text string, state *engine.State) (target planner.Target, err error) {
	defer usererror.Catch(&err)
	words := must(Words(spacedShare.ReplaceAllString(text, "$1%")))
	if len(words) == 0 {
		return nil, usererror.New(usererror.Invalid, `the target is empty: write it like "Aria pp=20"`)
	}
	if len(state.Present()) == 0 && len(state.Party()) > 0 {
		return nil, recovery.ErrAllAway
	}
	cast := NewCast(state.Present())
	isSetting := func(word string) bool {
		_, err := cast.One(word)
		return strings.Contains(word, "=") && err != nil
	}
	for len(words) > 0 {
		var names, settings []string
		for ; len(words) > 0 && !isSetting(words[0]); words = words[1:] {
			names = append(names, words[0])
		}
		for ; len(words) > 0 && isSetting(words[0]); words = words[1:] {
			settings = append(settings, words[0])
		}
		who, err := aimedAt(cast, names)
		if err != nil {
			return nil, cmp.Or(awayAmong(state, names), err)
		}
		if len(settings) == 0 {
			target = slices.DeleteFunc(target, func(a planner.Aim) bool { return slices.Contains(engine.IDs(who), a.Who) })
			target = append(target, planner.FullTarget(who)...)
		}
		for setting := range strings.FieldsFuncSeq(strings.Join(settings, ","), func(r rune) bool { return r == ',' || r == ';' }) {
			target = addAim(target, state, who, setting)
		}
	}
	return target, nil
}

// awayAmong refuses names that would do, but for someone's being away.
func awayAmong(state *engine.State, names []string) error {
	who, _ := aimedAt(NewCast(state.Party()), names)
	if away := lists.Find(who, func(c *engine.Character) bool { return c.Away }); away != nil {
		return usererror.New(usererror.Refused, "%s is away from the party: say back %s first, or leave them out of the target",
			away.Name, phrase.Typed(away.Name))
	}
	return nil
}

// aimedAt takes a name with spaces as it stands, since the whole target is in quotes already.
func aimedAt(cast Cast, names []string) ([]*engine.Character, error) {
	if len(names) == 0 || (len(names) == 1 && strings.EqualFold(names[0], "full")) {
		if one, err := cast.One(strings.Join(names, "")); err == nil {
			return []*engine.Character{one}, nil
		}
		return cast.Who(engine.PartyWord)
	}
	if who, err := cast.Who(strings.Join(names, " ")); err == nil {
		return who, nil
	}
	return cast.Who(names...)
}

func addAim(t planner.Target, state *engine.State, who []*engine.Character, setting string) planner.Target {
	name, value, found := strings.Cut(setting, "=")
	if !found {
		fail(usererror.New(usererror.Invalid, `%s is not POOL=VALUE: write the target like "Aria pp=20, Brann hits=50%%"`,
			usererror.Quote(setting)))
	}
	written := must(state.PoolCalled(name))
	aim := planner.Aim{Pool: written.ID}
	switch {
	case strings.EqualFold(value, "full"):
		aim.Share = exact.Int(1)
	case strings.HasSuffix(value, "%"):
		if aim.Share = must(exact.Parse(value)); aim.Share.Sign() < 0 || aim.Share.Cmp(exact.Int(1)) > 0 {
			fail(usererror.New(usererror.Invalid, "a target's share must be from 0%% to 100%%, not %s", value))
		}
	default:
		aim.Points = must(exact.ParseWhole("a target", value, -limits.Points, limits.Points))
	}
	holders := lists.Filter(who, func(c *engine.Character) bool { return c.Pool(aim.Pool) != nil })
	if len(holders) == 0 {
		fail(usererror.New(usererror.Refused, "the target asks for the %s of %s, who has none: name another pool",
			written.Label, phrase.Join(engine.Names(who), "or")))
	}
	for _, c := range holders {
		if most := c.Pool(aim.Pool).Max; aim.Points > most {
			fail(usererror.New(usererror.Refused, "%s has at most %d %s, not %d: lower the target",
				c.Name, most, written.Label, aim.Points))
		}
		aim.Who = c.ID
		// A later aim for a pool replaces an earlier one.
		t = append(slices.DeleteFunc(t, func(old planner.Aim) bool { return old.Who == aim.Who && old.Pool == aim.Pool }), aim)
	}
	return t
}
