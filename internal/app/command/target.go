package command

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/planner"
)

var spacedShare = regexp.MustCompile(`(\d)[\s\p{Zs}]+%`)

// ParseTarget reads "Aria pp=20 hits=full, party hits=75%". A name alone asks
// for all its pools, and pools with no name before them are the party's.
func ParseTarget(text string, state *engine.State) (planner.Target, error) {
	words, err := Words(spacedShare.ReplaceAllString(text, "$1%"))
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, usererror.New(usererror.Invalid, `the target is empty: write it like "Aria pp=20"`)
	}
	cast := NewCast(state.Present())
	var target planner.Target
	for len(words) > 0 {
		var names, settings []string
		names, words = cutWhile(words, func(word string) bool { return !isSetting(cast, word) })
		settings, words = cutWhile(words, func(word string) bool { return isSetting(cast, word) })
		who, err := aimedAt(cast, names)
		if err != nil {
			return nil, err
		}
		if len(settings) == 0 {
			target = slices.DeleteFunc(target, func(a planner.Aim) bool { return slices.Contains(engine.IDs(who), a.Who) })
			target = append(target, planner.FullTarget(who)...)
		}
		for setting := range strings.FieldsFuncSeq(strings.Join(settings, ","), func(r rune) bool { return r == ',' || r == ';' }) {
			if target, err = addAim(target, state, who, setting); err != nil {
				return nil, err
			}
		}
	}
	return target, nil
}

func isSetting(cast Cast, word string) bool {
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

func addAim(t planner.Target, state *engine.State, who []*engine.Character, setting string) (planner.Target, error) {
	name, value, found := strings.Cut(setting, "=")
	if !found {
		return nil, usererror.New(usererror.Invalid, `%s is not POOL=VALUE: write the target like "Aria pp=20, Brann hits=50%%"`,
			usererror.Quote(setting))
	}
	written, err := state.Book.PoolCalled(name)
	if err != nil {
		return nil, err
	}
	aim := planner.Aim{Pool: written.ID}
	switch {
	case strings.EqualFold(value, "full"):
		aim.Share = exact.Int(1)
	case strings.HasSuffix(value, "%"):
		if aim.Share, err = exact.Parse(value); err == nil && (aim.Share.Sign() < 0 || aim.Share.Cmp(exact.Int(1)) > 0) {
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
		// A later aim for a pool replaces an earlier one.
		t = append(slices.DeleteFunc(t, func(old planner.Aim) bool { return old.Who == aim.Who && old.Pool == aim.Pool }), aim)
	}
	return t, nil
}
