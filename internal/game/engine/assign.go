package engine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// level is what a setting says of how full a pool is. It waits until the maximum is known.
type level struct {
	pool    string
	points  int64
	isTaken bool
}

var signed = regexp.MustCompile(`^[+-]\d+$`)

// editor writes the GM's settings, such as hits=20/30, onto a sheet.
type editor struct{ *sheet }

// assign applies the settings of an Add or a Set.
func (ed editor) assign(settings []ruleset.Setting, why Fact) {
	var levels []level
	var seen, wanted []string
	for _, setting := range settings {
		moved := strings.TrimRight(setting.Name, "+-") != setting.Name
		setting := ed.resolve(setting)
		name, part, _ := strings.Cut(strings.ToLower(setting.Name), ".")
		pool, stat, err := ed.book.PoolOrStatCalled(name)
		check(err)
		switch {
		case stat != nil && part != "":
			failf(usererror.Invalid, "%s is a stat, and has no parts: write %s=VALUE", stat.ID, stat.ID)
		case stat != nil:
			if stat.Modifier != "" && !moved && signed.MatchString(exact.Minus.Replace(setting.Value)) {
				stat = ed.book.Stat(stat.Modifier)
			}
			name = stat.ID
			ed.assignStat(stat, setting.Value)
		default:
			name = pool.ID + "." + cmp.Or(part, "max")
			levels = append(levels, ed.assignPool(pool, part, setting.Value)...)
			if !isNone(setting.Value) {
				wanted = append(wanted, pool.ID)
			}
		}
		if slices.Contains(seen, name) {
			failf(usererror.Invalid, "%s is given twice: keep one", strings.TrimSuffix(name, ".max"))
		}
		seen = append(seen, name)
	}
	fresh := ed.profile == nil
	ed.reshape(why)
	ed.checkPools(wanted)
	if fresh {
		ed.hitsSeen, why = ed.hits(), Fact{Kind: "already_taken"}
	}
	for _, level := range levels {
		ed.setLevel(level, why)
	}
	ed.settle(happening{})
}

// resolve works out a setting that moves a number, as hits+=9 does.
func (ed editor) resolve(setting ruleset.Setting) ruleset.Setting {
	name := strings.TrimRight(setting.Name, "+-")
	id, part, _ := strings.Cut(strings.ToLower(name), ".")
	pool, stat := ed.book.PoolOrStat(id)
	switch isMax := pool != nil && (part == "" || part == "max"); {
	case name == setting.Name && isMax && ed.profile != nil && strings.HasPrefix(setting.Value, "+"):
		fail(&usererror.Advice{
			Code:  usererror.Invalid,
			Cause: fmt.Sprintf("%s could be a new maximum for %s, or more of it", usererror.Quote(setting.Value), pool.Label),
			Typed: fmt.Sprintf("write %s+=%s to add, or %[1]s=%[2]s", name, setting.Value[1:]),
			Plain: "write the new maximum, with no sign",
		})
	case name == setting.Name || (pool == nil && stat == nil):
		return ruleset.Setting{Name: name, Value: setting.Value}
	case ed.profile == nil:
		failf(usererror.Invalid, "a newcomer has no %s to move yet: write %[1]s=%s", name, setting.Value)
	case len(setting.Name) > len(name)+1 || (stat != nil && !stat.Type.Numeric()):
		failf(usererror.Invalid, "%s cannot be moved like that: only a number can, by += or -=", name)
	}
	by, err := exact.Parse(setting.Value)
	if amount, notDice := dice.Parse(setting.Value); err != nil && notDice == nil {
		by, err = exact.Int(ed.roll(amount)), nil
	}
	if strings.HasSuffix(setting.Name, "-") {
		by = by.Neg()
	}
	// Boosts come and go, and are no part of what is moved.
	plain := *ed.Character
	plain.Conditions = nil
	if pool != nil {
		id = pool.ID
	} else {
		id = stat.ID
	}
	now, lacking := newValues(ed.book, &plain).lookup(id)
	if lacking != nil {
		refuse("%s has no %s to move: give it first, as %[2]s=N", ed.Name, id)
	}
	if held := ed.Pool(id); pool != nil && part == "taken" {
		now = formula.Int(held.Taken())
	} else if pool != nil && part == "current" {
		now.Number = now.Number.Sub(exact.Int(held.Taken()))
	}
	check(err)
	return ruleset.Setting{Name: name, Value: now.Number.Add(by).String()}
}

func isNone(value string) bool { return value == "" || strings.EqualFold(value, ruleset.None) }

func (ed editor) assignStat(stat *ruleset.Stat, text string) {
	value, err := stat.Read(text)
	if err == nil && stat.Type == ruleset.TypeKinds {
		ed.tellStrangeKinds(stat, ruleset.Kinds(value))
	}
	i := slices.IndexFunc(ed.Stats, func(old ruleset.Setting) bool { return old.Name == stat.ID })
	switch {
	case err != nil && !isNone(text):
		fail(err)
	case err != nil && i >= 0:
		ed.Stats = slices.Delete(ed.Stats, i, i+1)
	case err != nil:
	case i >= 0:
		ed.Stats[i].Value = value
	default:
		ed.Stats = append(ed.Stats, ruleset.Setting{Name: stat.ID, Value: value})
	}
}

// tellStrangeKinds lets a GM invent kinds and conditions, but not by a slip of the finger.
func (ed editor) tellStrangeKinds(stat *ruleset.Stat, kinds []string) {
	known, told := ruleset.IDs(ed.book.Kinds), Kind("unknown_damage_type")
	if stat.Type == ruleset.TypeImmunities {
		known, told = ruleset.IDs(ed.book.Conditions), "unknown_immunity"
	}
	for _, kind := range kinds {
		if stat.Type == ruleset.TypeImmunities && ed.book.ConditionCalled(kind) != nil {
			continue
		}
		if near := usererror.Nearest(kind, known); stat.Type.IsList() && near != "" && !slices.Contains(known, kind) {
			ed.tell(Fact{Kind: told, Name: stat.ID, Names: []string{kind}, Other: near})
		}
	}
}

func readPoints(id, label, text string, least, most int64) int64 {
	points, err := exact.ParseWhole(id, text, least, most)
	if err != nil {
		fail(usererror.OfSetting(id, label, func(name string) error {
			_, err := exact.ParseWhole(name, text, least, most)
			return err
		}))
	}
	return points
}

func (ed editor) assignPool(pool *ruleset.Pool, part, text string) []level {
	if current, most, both := strings.Cut(text, "/"); both && part == "" {
		ed.assignPool(pool, "max", most)
		part, text = "current", current
	}
	switch part {
	case "current", "taken":
		points := readPoints(pool.ID+"."+part, pool.Label, text, -limits.Points, limits.Points)
		return []level{{pool.ID, points, part == "taken"}}
	case "", "max":
	default:
		fail(usererror.Unknown("part of a pool", part, []string{"max", "current", "taken"}))
	}
	if ed.Pool(pool.ID) == nil {
		ed.Pools = append(ed.Pools, Pool{Name: pool.ID})
	}
	ed.Pool(pool.ID).EnteredMax, ed.Pool(pool.ID).Back = nil, ""
	if isNone(text) {
		return nil
	}
	var least int64
	if pool.ID == ed.book.Damage.Pool {
		least = 1
	}
	if amount, err := dice.Parse(text); err == nil && !amount.IsFixed() {
		text = strconv.FormatInt(max(ed.rollSigned(amount), least), 10)
	}
	ed.Pool(pool.ID).EnteredMax = new(readPoints(pool.ID, pool.Label, text, least, limits.Amount))
	return nil
}

func (ed editor) checkPools(wanted []string) {
	for _, id := range wanted {
		if pool := ed.book.Pool(id); ed.Pool(id) == nil && pool.When != nil {
			refuse("%s can have %s only when %s: change that too", ed.Name, pool.Label, ed.book.Requirement(pool.When))
		} else if ed.Pool(id) == nil {
			fail(toGive(ed.Name+" has no maximum for "+pool.Label, id))
		}
	}
	if len(ed.Pools) == 0 {
		fail(toGive(ed.Name+" would have no "+ed.book.Pool(ed.book.Damage.Pool).Label, ed.book.Damage.Pool))
	}
}

func (ed editor) setLevel(level level, why Fact) {
	i := ed.poolIndex(level.pool)
	pool := &ed.Pools[i]
	unboosted, _ := ed.values.lookup(level.pool)
	most, taken := unboosted.Number.Whole(), level.points
	if !level.isTaken {
		taken = most - level.points
	}
	switch {
	case taken < 0:
		failf(usererror.Invalid, "%s would have %d %s of at most %d: the current value comes first, as in 31/42",
			ed.Name, most-taken, level.pool, most)
	case taken > max(most, pool.Max)-ed.pools[i].floor:
		failf(usererror.Invalid, "%s would have %d %s, which stop at %d: give that or more",
			ed.Name, most-taken, level.pool, ed.pools[i].floor)
	case taken > pool.Taken():
		ed.wound(i, Wound{Points: taken - pool.Taken()}, why)
	default:
		ed.record(pool.Name, because(why).of(pool.cutTo(taken)))
	}
}

// Set changes stats and maxima. A setting's name is a stat, a pool, POOL.max,
// POOL.current or POOL.taken; a pool's value may be CURRENT/MAX; and "none" takes either away.
// A name that ends in + or - moves a number.
type Set struct {
	Who      []ID
	Settings []ruleset.Setting
}

func (a Set) play(g *game) {
	g.each(a.Who, func(s *sheet) {
		before := s.clone()
		editor{s}.assign(a.Settings, Fact{Kind: "set"})
		for _, stat := range s.Stats {
			if old, _ := before.Stat(stat.Name); old != stat.Value {
				s.tell(Fact{Kind: "stat_set", Name: stat.Name, Other: stat.Value})
				editor{s}.tellPinned(stat.Name)
			}
		}
		for _, stat := range before.Stats {
			if _, kept := s.Stat(stat.Name); !kept {
				s.tell(Fact{Kind: "stat_removed", Name: stat.Name, Other: stat.Value})
			}
		}
		for _, pool := range before.Pools {
			if s.Pool(pool.Name) == nil {
				s.tell(Fact{Kind: "pool_removed", Name: pool.Written(s.book).Label})
			}
		}
	})
}

// tellPinned warns that a maximum which the GM gave does not follow the stat that would have set it.
func (ed editor) tellPinned(stat string) {
	for _, pool := range ed.Pools {
		if written := pool.Written(ed.book).Max; pool.EnteredMax != nil && written != nil && written.Reads(stat) {
			ed.tell(Fact{Kind: "maximum_kept", Name: pool.Name, N: *pool.EnteredMax, Other: stat})
		}
	}
}
