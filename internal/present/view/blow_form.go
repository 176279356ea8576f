package view

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const criticalWord = "crit"

// BlowForm is what a blow can carry in this game.
type BlowForm struct {
	Book *ruleset.Book
	// Pool is the main pool's label.
	Pool string
	// Letters are bleeding, stun and whatever else has a number. Stun is the letter of that one, or "".
	Letters []Letter
	Stun    string
	Kinds   []string
	// Qualities include the critical hit, for rules that treat one apart.
	Qualities         []ruleset.Naming
	Injuries, Defends bool
}

func (t Table) BlowForm() BlowForm {
	book := t.state.Book
	form := BlowForm{
		Book: book, Pool: book.LabelOf(book.Damage.Pool), Injuries: book.Labels.Carries(ruleset.BlowInjury),
		Defends:   book.Damage.Defense != nil,
		Qualities: lists.Map(book.Qualities, func(quality *ruleset.Word) ruleset.Naming { return quality.Naming }),
	}
	for _, letter := range book.Letters {
		if written := book.ConditionCalled(letter.Means); written != nil {
			form.Letters = append(form.Letters, Letter{letter.ID, written.Label})
		} else if book.Labels.Carries(ruleset.BlowPart(letter.Means)) {
			if form.Letters = append(form.Letters, Letter(letter)); letter.Means == ruleset.NameStun {
				form.Stun = letter.ID
			}
		}
	}
	if book.Labels.Carries(ruleset.BlowType) {
		form.Kinds = t.state.Kinds()
	}
	if book.Reads(ruleset.NameCritical) {
		form.Qualities = append(form.Qualities, ruleset.Naming{ID: criticalWord, Label: "from a critical hit"})
	}
	return form
}

// IsCritical is true of a game whose blows bring more than damage, and whose form leads with that.
func (f BlowForm) IsCritical() bool { return f.Injuries || len(f.Letters) > 0 }

// Hint lists the words of a row's box: "b3 bleeding · s2 stun · −20 injury".
func (f BlowForm) Hint() string {
	parts := lists.Map(f.Letters, func(letter Letter) string { return letter.ID + "2 " + letter.Means })
	if f.Injuries {
		parts = append(parts, "−20 injury")
	}
	if !f.IsCritical() && len(f.Kinds) > 0 {
		example := f.Kinds[0]
		parts = append(parts, "12 "+example, "28/2 half")
	}
	parts = append(parts, "+8 heals")
	if spending := f.Book.Spending; spending != nil {
		parts = append(parts, "5 "+spending.Pool+" spends")
	}
	unbroken := func(part string) string { return strings.ReplaceAll(part, " ", "\u00a0") }
	return strings.Join(lists.Map(parts, unbroken), " · ")
}
