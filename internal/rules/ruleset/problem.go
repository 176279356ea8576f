package ruleset

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Position is a place in a ruleset file; lines and columns count from 1.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Problem is one fault in a ruleset file. Its message ends with the fix.
type Problem struct {
	Position
	Message string `json:"message"`
	// Key is the entry or the key that could not be read, such as "stat.level.default". It may be "".
	Key string `json:"-"`
	// Field is the key whose value is wrong, if that is the problem. Fault then says why, in words that suit a form.
	Field, Fault string           `json:"-"`
	Detail       usererror.Detail `json:"-"`
	// missing is the key that an entry needs and lacks, if that is the problem.
	missing string
}

func (p Problem) String() string {
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
}

// Problems is every fault found. As an error it tells the first.
type Problems []Problem

func (p Problems) Error() string {
	if len(p) == 1 {
		return p[0].String()
	}
	return fmt.Sprintf("%s (and %d more: rules check lists them all)", p[0], len(p)-1)
}

func (p Problems) Unwrap() error {
	return &usererror.Error{Code: usererror.BadRules, Message: p.Error(), Detail: p[0].Detail}
}

func (p *Problems) add(at Position, format string, args ...any) {
	*p = append(*p, Problem{Position: at, Message: fmt.Sprintf(format, args...), Detail: usererror.DetailOf(args...)})
}

// Err gives the problems sorted, or nil if there are none.
func (p Problems) Err() error {
	if len(p) == 0 {
		return nil
	}
	return p.sorted()
}

// sorted puts them in the order of their places, each once.
func (p Problems) sorted() Problems {
	slices.SortFunc(p, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(p, func(a, b Problem) bool { return a.Position == b.Position && a.Message == b.Message })
}
