package command_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

func TestWhatABoxMeans(t *testing.T) {
	for _, c := range []struct{ rules, verb, text, want string }{
		{"rmu@core", "", "17 b3 s2:25 −20 bone", "damage @a 17 b3 s2:25 -20 bone --half=@a"},
		{"rmu@core", "", `-20="left ankle"`, "damage @a 0 -20=left ankle --half=@a"},
		{"rmu@core", "", "prone", "damage @a 0 prone --half=@a"},
		{"rmu@core", "", "d10", "damage @a d10 --half=@a"},
		{"rmu@core", "", "7 hits", "damage @a 7 --half=@a"},
		{"rmu@core", "", "+8", "heal @a 8"},
		{"rmu@core", "", "+ 2d6", "heal @a 2d6"},
		{"rmu@core", "", "5 PP", "spend @a 5 --pool=pp"},
		{"rmu@core", "", "+5 pp", "heal @a 5 --pool=pp"},
		{"rmu@core", "heal", "5 b3", "heal @a 5"},
		{"rmu@core", "", "+5 b3", `a + means healing, which cannot carry "b3": for damage, leave out the +`},
		{"rmu@core", "", " ", "type an amount, such as 12, or +8 to heal"},
		{"dicemob", "", "10 silver", "attack @a 10 silver --half=@a"},
		{"dicemob", "damage", "10", "damage @a 10 --half=@a"},
		{"dicemob", "", "+4 natural", "heal @a 4 --natural"},
	} {
		words, err := command.BoxWords(gametest.Start(t, "", "new "+c.rules).Book, c.verb, []string{"@a", "--half=@a"}, c.text)
		got := strings.Join(words, " ")
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%q under %s gives %s, want %s", c.text, c.rules, got, c.want)
		}
	}
}
