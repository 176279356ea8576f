package command_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func play(state *engine.State, text string) (*engine.State, engine.Action, error) {
	line, err := command.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	action, err := line.Action(state, files.Upload{})
	if err != nil {
		return nil, nil, err
	}
	after, _, err := engine.Apply(state, action, "test")
	return after, action, err
}

func campaignOf(t testing.TB, ruleset string, lines ...string) *engine.State {
	t.Helper()
	line, _ := command.Parse("new " + ruleset)
	state, _, err := line.Start(files.Upload{}.FindRules)
	for _, text := range lines {
		if err == nil {
			state, _, err = play(state, text)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func oddNames(t testing.TB) *engine.State {
	return campaignOf(t, "rm2", "add Ann hits=9 pp=9", "add Anna hits=9", `add "Søl, Jr." hits=9`, "add A+B hits=9", "add D'Arcy hits=9",
		"add Éowen hits=9", "add 影 hits=9", `add "Bo ""Red"" Hand" hits=9`, "add Orc hits=9 --monster --count 2")
}

func TestWho(t *testing.T) {
	cast := command.NewCast(oddNames(t).Characters)
	for word, want := range map[string]string{
		"ann": "Ann", "ANNA": "Anna", "d’ar": "D'Arcy", "E\u0301OWEN": "Éowen", "影": "影", "bo": `Bo "Red" Hand`, "a+b": "A+B",
		"søl, jr.": "Søl, Jr.", "Søl, J": "Søl, Jr.", "Ann,Søl, Jr.,A+B": "Ann|Søl, Jr.|A+B", "orc-2,ann,Ann": "Orc-2|Ann",
		"PARTY,orc-1": `Ann|Anna|Søl, Jr.|A+B|D'Arcy|Éowen|影|Bo "Red" Hand|Orc-1`,
	} {
		if who, err := cast.Who(word); err != nil || strings.Join(engine.Names(who), "|") != want {
			t.Errorf("%q: got %v, %v; want %s", word, engine.Names(who), err, want)
		}
	}
	for word, cause := range map[string]string{
		"an": "several names", "orc": "Orc-1, Orc-2", "Eowen": `did you mean "Éowen"`, "": "nobody", ",": "nobody",
	} {
		if _, err := cast.Who(word); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", word, err, cause)
		}
	}
}

func TestWatches(t *testing.T) {
	state := oddNames(t)
	_, action, err := play(state, `camp 9 hours --watch "Ann:1h30m,Søl, Jr.+Anna:2h,A+B,影" --ambush 1 hour`)
	if err != nil {
		t.Fatal(err)
	}
	camp := action.(engine.Camp)
	if got := engine.WatchList(state, camp.Watches); got != "Ann:1h30m,Søl, Jr.+Anna:2h,A+B,影" || len(camp.Watches[2].Sentries) != 1 {
		t.Errorf("got %s", got)
	}
	if camp.Length != 9*gametime.Hour || *camp.Ambush != gametime.Hour {
		t.Errorf("got %+v", camp)
	}
}

func TestNamesArePartedFromTheDuration(t *testing.T) {
	state := oddNames(t)
	for text, want := range map[string][2]int{
		"sleep 8h": {8, 28800}, "sleep Ann 1d 4h": {1, 100800}, "rest Ann Anna 3 rounds": {2, 30},
		"travel ann,anna --until 06:00": {2, 79200},
	} {
		_, action, err := play(state, text)
		if pass, _ := action.(engine.Pass); err != nil || [2]int{len(pass.Who), int(pass.Time)} != want {
			t.Errorf("%s: got %+v, %v", text, action, err)
		}
	}
}

func TestComplete(t *testing.T) {
	state := oddNames(t)
	for typed, want := range map[string][]string{
		"da": {"damage", "date"}, "damage an": {"Ann", "Anna"}, "damage Ann,o": {"Ann,Orc-1", "Ann,Orc-2", "Ann,Orc-all"},
		"damage Ann 5 --k":       {"--kind"},
		"damage Ann 5 --kind su": {"sunlight", "subdual"}, "set Ann co_": {"co_bonus=", "co_stat="}, "fight e": {"end"},
		"option pp": {"pp_once_a_day=on", "pp_once_a_day=off"}, "kill Ann a": nil,
	} {
		words := strings.Fields(typed)
		if got := command.Complete(state, words[:len(words)-1], words[len(words)-1]).Words; !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", typed, got, want)
		}
	}
}

func TestEveryVerbHasAnExampleOfItself(t *testing.T) {
	for _, verb := range command.Verbs() {
		if line, err := command.Parse(verb.Example); err != nil || line.Verb != verb || verb.Summary == "" {
			t.Errorf("%s: the example %q gives %v", verb.Name, verb.Example, err)
		}
	}
}

// FuzzCommand plays two lines, so that the first can set a trap for the second.
func FuzzCommand(f *testing.F) {
	for _, verb := range command.Verbs() {
		f.Add("damage Aria 30", verb.Example)
		f.Add(verb.Example, "wait 3d --anyway")
	}
	for _, pair := range [][2]string{
		{`damage Orc-1..2 5 --bleed 2 --stun 2:25 --penalty 20:3 --injure "left arm:30" --mark prone,no_parry:2`, "fight end --clear"},
		{"initiative everyone --rolled 7", "mark monsters dazed --until-turn Aria --penalty 5"},
		{"set Aria hits+=9", "add Goblin hits=3d10+20 --count 2"},
		{"remedy salve heal=2d6 rounds=3 cost=2", "use Aria salve --on Orc-all --rolled 7"},
		{"rota Aria:2h,Brann", "travel 3d --ambush 40h"},
		{"damage Aria 20 --critical", "use Aria death-save --rolled 1"},
		{"add Troll --roll", "encounter save ford Troll:2 --hidden"},
	} {
		f.Add(pair[0], pair[1])
	}
	states := []*engine.State{
		campaignOf(f, "5e@2024", "add Aria hits=20 slot1=2", "add Brann hits=30 rage=2", "add Orc hits=9 --monster --count 2"),
		campaignOf(f, "rmss-book", "add Aria hits=42 pp=30 co_bonus=3 realm_bonus=4 co_stat=50", "add Brann hits=80 co_bonus=1",
			"add Orc hits=9 --monster --count 2"),
		campaignOf(f, "dicemob", "add Aria size=small mana=9", "add Wolf hits=30 regeneration=race weakness=silver",
			"add Orc hits=9 --monster --count 2"),
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		for _, state := range states {
			for _, text := range []string{first, second} {
				state = playIfItParses(t, state, text)
			}
		}
	})
}

func playIfItParses(t *testing.T, state *engine.State, text string) *engine.State {
	line, err := command.Parse(text)
	if err != nil {
		return state
	}
	line = line.Without("json", "dry-run")
	if again, err := command.Parse(line.String()); err != nil || !slices.Equal(again.Args, line.Args) ||
		!slices.Equal(again.Flags, line.Flags) {
		t.Fatalf("%q is logged as %q, which reads as %+v, %v", text, line, again, err)
	}
	if !line.IsAction() {
		return state
	}
	after, _, err := play(state, text)
	if err != nil {
		if strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Fatalf("the error is not one plain line: %q", err)
		}
		return state
	}
	for _, c := range after.Characters {
		if _, err := after.Standing(c); err != nil {
			t.Fatalf("after %q, status fails: %v", text, err)
		}
	}
	return after
}
