package command

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// BoxWords turns what is typed in a row's box into a command. aim is a WHO and any flags. verb is "" for whatever the text means:
// +8 heals, 5 pp spends, +5 pp gives that back, and anything else is a blow, which defence lessens in a game that has it.
func BoxWords(book *ruleset.Book, verb string, aim []string, text string) ([]string, error) {
	typed, err := Words(exact.Minus.Replace(text))
	if err != nil {
		return nil, err
	}
	if len(typed) > 1 && typed[0] == "+" {
		typed = append([]string{"+" + typed[1]}, typed[2:]...)
	}
	if len(typed) == 0 || len(aim) == 0 {
		return nil, usererror.New(usererror.Usage, "type an amount, such as 12, or +8 to heal")
	}
	amount, heals := strings.CutPrefix(typed[0], "+")
	// The form's Heal button has the blow's other fields beside it, which mean nothing to it.
	if verb == "heal" {
		typed, heals = typed[:1], true
	}
	pool := poolNamed(book, typed[1:])
	switch {
	case pool != nil && heals:
		return []string{"heal", aim[0], amount, "--pool=" + pool.ID}, nil
	case pool != nil && pool.ID != book.Damage.Pool && isAmount(amount):
		return []string{"spend", aim[0], amount, "--pool=" + pool.ID}, nil
	case heals && slices.Equal(typed[1:], []string{"natural"}):
		return []string{"heal", aim[0], amount, "--natural"}, nil
	case heals && len(typed) > 1:
		return nil, usererror.New(usererror.Invalid,
			"a + means healing, which cannot carry %s: for damage, leave out the +", usererror.Quote(typed[1]))
	case heals:
		return []string{"heal", aim[0], amount}, nil
	case pool != nil:
		typed = typed[:1]
	}
	if verb == "" && book.Damage.Defense != nil {
		verb = "attack"
	} else if verb == "" {
		verb = "damage"
	}
	// A blow may do nothing but knock someone prone. A first word that starts with a digit is meant for an amount, even if it is none.
	if !isAmount(amount) && !startsWithDigit(amount) || strings.HasPrefix(amount, "-") {
		typed = slices.Insert(typed, 0, "0")
	}
	return slices.Concat([]string{verb, aim[0]}, typed, aim[1:]), nil
}

func startsWithDigit(word string) bool { return word != "" && word[0] >= '0' && word[0] <= '9' }

// poolNamed gives nil unless the words are just a pool's name, and no condition's.
func poolNamed(book *ruleset.Book, words []string) *ruleset.Pool {
	name := strings.Join(words, " ")
	if name == "" || book.ConditionCalled(name) != nil {
		return nil
	}
	pool, _ := book.PoolOrStat(name)
	return pool
}
