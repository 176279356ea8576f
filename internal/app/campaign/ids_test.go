package campaign_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

func TestAnIDNamesOneCharacterOrNobody(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Orc hits=30 --monster", "add Orc-1 hits=30 --monster", "add Aria hits=20")
	orc, aria := g.character("Orc").ID.Ref(), g.character("Aria").ID.Ref()
	g.play("remove Orc")
	g.refuses("damage "+orc+" 5", usererror.NotFound)
	g.refuses("damage "+aria+","+orc+" 5", usererror.NotFound)
	g.want("the table", []string{"Orc-1 ok 30/30", "Aria ok 20/20"}, g.summary())

	first := g.withKey("tap").play("mark " + aria + " prone --until-turn " + aria)
	g.want("the command in the log", "mark Aria prone --until-turn Aria", first.Command)
	g.play("rename Aria Darla")
	g.want("the repeat's entry", first.Number, g.withKey("tap").play("mark "+aria+" prone --until-turn "+aria).Number)
	g.want("a condition in the log", "Darla is rid of prone", g.play("unmark "+aria+" "+g.character("Darla").Conditions[0].ID.Ref()).Says)
}

func TestARenamingIsLoggedWithBothNames(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Darla hits=20")
	g.want("the sentence", "Darla becomes Darla Ironfoot", g.play(`rename da "Darla Ironfoot"`).Says)
}

func TestConditionsOfFormat2GetIDsThatLast(t *testing.T) {
	g := openCopy(t, format2)
	before := g.character("Brann").Conditions
	g.play("injure Brann toe 5")
	after := g.character("Brann").Conditions
	g.want("the earlier conditions", before, after[:len(before)])
	g.play("undo")
	g.want("the conditions after an undo", before, g.character("Brann").Conditions)
	g.play("injure Brann heel 5")
	g.refuses("cure Brann "+after[len(before)].ID.Ref(), usererror.NotFound)
}
