package engine

import (
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Set changes stats and maxima. A setting's name is a stat, a pool, POOL.max,
// POOL.current or POOL.taken; a pool's value may be CURRENT/MAX; and "none" takes either away.
// A name that ends in + or - moves a number.
type Set struct {
	Who      []ID
	Settings []ruleset.Setting
}

func (a Set) play(g *game) error {
	return g.each(a.Who, func(s *sheet) error {
		before := s.clone()
		if err := (editor{s}).assign(a.Settings, Fact{Kind: "set"}); err != nil {
			return err
		}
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
				s.tell(Fact{Kind: "pool_removed", Name: s.book.Pool(pool.Name).Label})
			}
		}
		return nil
	})
}

// tellPinned warns that a maximum which the GM gave does not follow the stat that would have set it.
func (ed editor) tellPinned(stat string) {
	for _, pool := range ed.Pools {
		if written := ed.book.Pool(pool.Name).Max; pool.EnteredMax != nil && written != nil && written.Reads(stat) {
			ed.tell(Fact{Kind: "maximum_kept", Name: pool.Name, N: *pool.EnteredMax, Other: stat})
		}
	}
}
