package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// level is what a setting says of how full a pool is. It waits until the maximum is known.
type level struct {
	pool    string
	points  int64
	isTaken bool
}

// assign applies the settings of an Add or a Set.
func (s *sheet) assign(settings []rules.Setting, why string) error {
	var levels []level
	var seen, wanted []string
	for _, setting := range settings {
		name, part, _ := strings.Cut(strings.ToLower(setting.Name), ".")
		pool, stat, err := s.book.PoolOrStatCalled(name)
		switch {
		case err != nil:
		case stat != nil && part != "":
			err = refusal.New(refusal.Invalid, "%s is a stat, and has no parts: write %s=VALUE", stat.ID, stat.ID)
		case stat != nil:
			name, err = stat.ID, s.assignStat(stat, setting.Value)
		default:
			name = pool.ID + "." + cmp.Or(part, "max")
			levels, err = s.assignPool(pool, part, setting.Value, levels)
			if !isNone(setting.Value) {
				wanted = append(wanted, pool.ID)
			}
		}
		if err != nil {
			return err
		}
		if slices.Contains(seen, name) {
			return refusal.New(refusal.Invalid, "%s is given twice: keep one", strings.TrimSuffix(name, ".max"))
		}
		seen = append(seen, name)
	}
	fresh := s.profile == nil
	if s.reshape(why); s.err != nil {
		return s.err
	}
	if err := s.checkPools(wanted); err != nil {
		return err
	}
	if fresh {
		s.hitsSeen, why = s.hits(), "already taken"
	}
	for _, level := range levels {
		if err := s.setLevel(level, why); err != nil {
			return err
		}
	}
	s.settle(happening{})
	return s.err
}

func isNone(value string) bool { return value == "" || strings.EqualFold(value, rules.None) }

func (s *sheet) assignStat(stat *rules.Stat, text string) error {
	value, err := stat.Read(text)
	i := slices.IndexFunc(s.Stats, func(old rules.Setting) bool { return old.Name == stat.ID })
	switch {
	case err != nil && !isNone(text):
		return err
	case err != nil && i >= 0:
		s.Stats = slices.Delete(s.Stats, i, i+1)
	case err != nil:
	case i >= 0:
		s.Stats[i].Value = value
	default:
		s.Stats = append(s.Stats, rules.Setting{Name: stat.ID, Value: value})
	}
	return nil
}

func (s *sheet) assignPool(pool *rules.Pool, part, text string, levels []level) ([]level, error) {
	if current, most, both := strings.Cut(text, "/"); both && part == "" {
		if _, err := s.assignPool(pool, "max", most, nil); err != nil {
			return nil, err
		}
		part, text = "current", current
	}
	switch part {
	case "current", "taken":
		points, err := exact.ParseWhole(pool.ID+"."+part, text, -limits.Points, limits.Points)
		return append(levels, level{pool.ID, points, part == "taken"}), err
	case "", "max":
	default:
		return nil, refusal.Unknown("part of a pool", part, []string{"max", "current", "taken"})
	}
	if s.Pool(pool.ID) == nil {
		s.Pools = append(s.Pools, Pool{Name: pool.ID})
	}
	if s.Pool(pool.ID).Given = nil; isNone(text) {
		return levels, nil
	}
	var least int64
	if pool.ID == s.book.Damage.Pool {
		least = 1
	}
	most, err := exact.ParseWhole(pool.ID, text, least, limits.Amount)
	s.Pool(pool.ID).Given = &most
	return levels, err
}

func (s *sheet) checkPools(wanted []string) error {
	for _, id := range wanted {
		if pool := s.book.Pool(id); s.Pool(id) == nil && pool.When != nil {
			return refuse("%s cannot have %s, which need %s: change that too", s.Name, pool.Label, pool.When)
		} else if s.Pool(id) == nil {
			return refuse("%s has no maximum for %s: give %s=N", s.Name, pool.Label, id)
		}
	}
	if len(s.Pools) == 0 {
		return refuse("%s would have no pool: give %s=N", s.Name, s.book.Damage.Pool)
	}
	return nil
}

func (s *sheet) setLevel(level level, why string) error {
	i := s.poolIndex(level.pool)
	pool := &s.Pools[i]
	unboosted, _ := s.values.lookup(level.pool)
	most, taken := unboosted.Number.Whole(), level.points
	if !level.isTaken {
		taken = most - level.points
	}
	switch {
	case taken < 0:
		return refusal.New(refusal.Invalid, "%s would have %d %s of at most %d: the current value comes first, as in %s=31/42",
			s.Name, most-taken, level.pool, most, level.pool)
	case taken > max(most, pool.Max) && i != s.health:
		return refusal.New(refusal.Invalid, "%s would have %d %s, which stop at zero: give 0 or more", s.Name, most-taken, level.pool)
	case taken > pool.Taken():
		s.wound(i, Wound{Points: taken - pool.Taken()}, why)
	default:
		s.ledger.cause(pool.Name, pool.cutTo(taken), why)
	}
	return nil
}
