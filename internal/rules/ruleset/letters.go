package ruleset

import (
	"regexp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// Letter stands, in a blow, for bleeding, stun or a condition that has a number.
type Letter struct{ ID, Means string }

// usualLetters are those of a ruleset with no [letters].
var usualLetters = []Letter{{"b", NameBleeding}, {"s", NameStun}}

// A d would start dice.
var letterForm = regexp.MustCompile(`^(?:[a-ce-z]|[a-z]{2,3})$`)

func (c *compiler) readLetters(t *table) []Letter {
	letters := slices.Clone(usualLetters)
	t.note()
	for _, key := range lists.Without(t.keys(), append([]string{"remove"}, noteKeys...)...) {
		if !letterForm.MatchString(key) {
			t.fault(key, "a blow cannot take this: use up to three letters, and not d alone")
		}
		letters = slices.DeleteFunc(letters, func(old Letter) bool { return old.ID == key })
		if means := oneOf(t, key, append(IDs(c.Conditions), NameBleeding, NameStun)); means != "" {
			letters = append(letters, Letter{key, means})
		}
	}
	return letters
}
