package forecast

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Target is what a plan is to bring about. Of the pools that it does not name, it asks nothing.
type Target []Aim

// Aim is the least that one pool should hold.
type Aim struct {
	Who  engine.ID
	Pool string
	// Share of the maximum, which a boost may change in the night, and Points are added up. One of them is 0.
	Share  exact.Number
	Points int64
}

var whole = exact.Int(1)

func (a Aim) wanted(pool *engine.Pool) int64 {
	switch {
	case a.Share.IsZero():
		return a.Points
	case a.Share.Equal(whole):
		return pool.Max
	}
	return a.Share.Mul(exact.Int(pool.Max)).Ceil().Whole()
}

// short is the points that the aim's character lacks.
func (a Aim) short(c *engine.Character) int64 {
	pool := c.Pool(a.Pool)
	if c.ID != a.Who || pool == nil {
		return 0
	}
	return max(a.wanted(pool)-pool.Current(), 0)
}

func (t Target) short(c *engine.Character) (points int64) {
	for _, aim := range t {
		points += aim.short(c)
	}
	return points
}

// with lets a later aim for a pool replace an earlier one.
func (t Target) with(aim Aim) Target {
	return append(slices.DeleteFunc(t, func(old Aim) bool { return old.Who == aim.Who && old.Pool == aim.Pool }), aim)
}

// FullTarget is every pool of the living at its maximum.
func FullTarget(who []*engine.Character) (target Target) {
	for _, c := range who {
		for _, pool := range c.Pools {
			if c.State.Alive() {
				target = append(target, Aim{Who: c.ID, Pool: pool.Name, Share: whole})
			}
		}
	}
	return target
}

var spacedShare = regexp.MustCompile(`(\d)[\s\p{Zs}]+%`)

// ParseTarget reads "Aria pp=20 hits=full, party hits=75%". A name alone asks
// for all its pools, and pools with no name before them are the party's.
func ParseTarget(text string, state *engine.State) (Target, error) {
	words, err := command.Words(spacedShare.ReplaceAllString(text, "$1%"))
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, usererror.New(usererror.Invalid, `the target is empty: write it like "Aria pp=20"`)
	}
	cast := command.NewCast(state.Present())
	var target Target
	for len(words) > 0 {
		var names, settings []string
		names, words = cutWhile(words, func(word string) bool { return !isSetting(cast, word) })
		settings, words = cutWhile(words, func(word string) bool { return isSetting(cast, word) })
		who, err := aimedAt(cast, names)
		if err != nil {
			return nil, err
		}
		if len(settings) == 0 {
			target = slices.DeleteFunc(target, func(a Aim) bool { return slices.Contains(engine.IDs(who), a.Who) })
			target = append(target, FullTarget(who)...)
		}
		for setting := range strings.FieldsFuncSeq(strings.Join(settings, ","), func(r rune) bool { return r == ',' || r == ';' }) {
			if target, err = target.adding(state, who, setting); err != nil {
				return nil, err
			}
		}
	}
	return target, nil
}

func isSetting(cast command.Cast, word string) bool {
	_, err := cast.One(word)
	return strings.Contains(word, "=") && err != nil
}

func cutWhile(words []string, holds func(string) bool) (head, rest []string) {
	for i, word := range words {
		if !holds(word) {
			return words[:i], words[i:]
		}
	}
	return words, nil
}

// aimedAt takes a name with spaces as it stands, since the whole target is in quotes already.
func aimedAt(cast command.Cast, names []string) ([]*engine.Character, error) {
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

func (t Target) adding(state *engine.State, who []*engine.Character, setting string) (Target, error) {
	name, value, found := strings.Cut(setting, "=")
	if !found {
		return nil, usererror.New(usererror.Invalid, `%s is not POOL=VALUE: write the target like "Aria pp=20, Brann hits=50%%"`,
			usererror.Quote(setting))
	}
	written, err := state.Book.PoolCalled(name)
	if err != nil {
		return nil, err
	}
	aim := Aim{Pool: written.ID}
	switch {
	case strings.EqualFold(value, "full"):
		aim.Share = whole
	case strings.HasSuffix(value, "%"):
		if aim.Share, err = exact.Parse(value); err == nil && (aim.Share.Sign() < 0 || aim.Share.Cmp(whole) > 0) {
			err = usererror.New(usererror.Invalid, "a target's share must be from 0%% to 100%%, not %s", value)
		}
	default:
		aim.Points, err = exact.ParseWhole("a target", value, -limits.Points, limits.Points)
	}
	if err != nil {
		return nil, err
	}
	holders := slices.DeleteFunc(slices.Clone(who), func(c *engine.Character) bool { return c.Pool(aim.Pool) == nil })
	if len(holders) == 0 {
		return nil, usererror.New(usererror.Refused, "the target asks for the %s of %s, who has none: name another pool",
			written.Label, phrase.Join(engine.Names(who), "or"))
	}
	for _, c := range holders {
		if most := c.Pool(aim.Pool).Max; aim.Points > most {
			return nil, usererror.New(usererror.Refused, "%s has at most %d %s, not %d: lower the target",
				c.Name, most, written.Label, aim.Points)
		}
		aim.Who = c.ID
		t = t.with(aim)
	}
	return t, nil
}
