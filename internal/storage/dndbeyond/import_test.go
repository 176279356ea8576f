package dndbeyond_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/dndbeyond"
)

func wantSaid(t *testing.T, said string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(said, word) {
			t.Errorf("no %q in:\n%s", word, said)
		}
	}
}

func TestJSON(t *testing.T) {
	state, notes := played(t, start("5e@2014"), "import a", maren())
	// 10 + 2 × 6 + 3 × 4 on the dice, 6 × 2 for Constitution, 3 for the sorcerer's levels and 6 × 2 for the feat.
	wantFigures(t, state, "hits=50/61", "temp=3/3", "level=6", "con=14", "con_save=2", "initiative_bonus=4", "passive_perception=12",
		"hit_dice=5/6", "hit_d10=3/3", "hit_d6=2/3", "slot1=1/4", "slot2=3/3", "slot3=none", "lay_on_hands=11/15", "sorcery=3/3",
		"Luck Points=2/3", "Wand Lesser=5/7", "Potion=none", "resistant=poison", "condition_immune=frightened", "trance=on",
		"exhaustion=2", "poisoned=1", "failures=0")
	wantSaid(t, notes, `resistance to "cold", which holds only sometimes`, `immunity to "disease"`, "armour class")
	if stored := string(must(json.Marshal(state.Characters))); strings.Contains(stored+notes, "secret") {
		t.Errorf("something personal was kept: %s", stored)
	}
	// What the rules work out is not pinned.
	state, _ = played(t, state, "set Maren paladin=4")
	wantFigures(t, state, "level=7", "slot3=2/2", "lay_on_hands=16/20", "hit_d10=4/4")
}

func TestJSONSums(t *testing.T) {
	for name, c := range map[string]struct{ changes, want []string }{
		"rolled hit points": {[]string{`"hitPointType": 1`, `"hitPointType": 2`, `"bonusHitPoints": null`, `"bonusHitPoints": -2`},
			[]string{"hits=23/34"}},
		"an override is final": {[]string{`"overrideHitPoints": null`, `"overrideHitPoints": 40`, `"bonusHitPoints": null`,
			`"bonusHitPoints": 5`}, []string{"hits=29/40"}},
		"an attuned item": {[]string{`"isAttuned": false`, `"isAttuned": true`}, []string{"con=19", "hits=62/73"}},
		"scores stop at 20": {[]string{`"value": 13`, `"value": 20`, `"bonusStats": null`, `"bonusStats": [{"id": 3, "value": 2}]`},
			[]string{"con=22"}},
		"a background of 2024": {[]string{`"definition": null`, `"definition": {"grantedFeats": [{"name": "Ability Scores"}]}`},
			[]string{"con=13"}},
		"a half caster rounds up": {[]string{`2, "multiClassSpellSlotRounding": 1`, `2, "multiClassSpellSlotRounding": 2`},
			[]string{"slot3=2/2"}},
		"dying": {[]string{`"removedHitPoints": 11`, `"removedHitPoints": 99`}, []string{"hits=0/61", "failures=2"}},
		"an odd bonus to speed": {[]string{`"feat": [{`, `"feat": [{"type": "bonus", "subType": "speed", "value": 70000.5}, {`},
			[]string{"hits=50/61"}},
		"uses that multiply": {[]string{`"maxUses": 0,`, `"maxUses": 2, "proficiencyBonusOperator": 2,`}, []string{"Luck Points=5/6"}},
		"a modifier that multiplies": {[]string{`"maxUses": 0, "useProficiencyBonus": true`,
			`"maxUses": 3, "statModifierUsesId": 6, "operator": 2`}, []string{"Luck Points=8/9"}},
		"no base of uses": {[]string{`"maxUses": 0,`, `"maxUses": -1,`}, []string{"Luck Points=2/3"}},
		"the resistances of a rage": {[]string{`"Elemental Affinity", "requiredLevel": 6`, `"Rage", "requiredLevel": 1`},
			[]string{"resistant=poison"}},
		"a warlock":         {[]string{"Sorcerer", "Warlock"}, []string{"slot1=0/3", "slot2=none", "pact=2/2", "pact_level=2"}},
		"the shape of 2018": {[]string{`"data"`, `"character"`, "spellRules", "a", "spellRules", "b"}, []string{"slot2=3/3"}},
	} {
		t.Run(name, func(t *testing.T) {
			state, _ := played(t, start("5e@2014"), "import a", maren(c.changes...))
			wantFigures(t, state, c.want...)
		})
	}
}

func TestJSONAsWindowsSavesIt(t *testing.T) {
	wide := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(maren()))
	for _, content := range [][]byte{wide, append([]byte("\ufeff"), maren()...)} {
		state, _ := played(t, start("5e@2014"), "import a", content)
		wantFigures(t, state, "hits=50/61")
	}
}

func TestPDF(t *testing.T) {
	for _, packed := range []bool{false, true} {
		state, notes := played(t, start("5e@2024"), "import a", pdfOf(sheet(), packed, 50))
		wantFigures(t, state, "hits=31/31", "level=5", "wizard=3", "dex=15", "con=14", "cha=9", "ac=13", "initiative_bonus=7",
			"hit_dice=5/5", "hit_d8=2/2", "hit_d6=3/3", "slot1=4/4", "slot2=3/3", "pact=1/1", "pact_level=1", "arcane_recovery=1/1",
			"Luck Points=3/3", "Spark's Gift=2/2", "resistant=fire")
		wantSaid(t, notes, "Ysolde Ní", `the class "Tinker"`, `"cold", which holds only sometimes`, `"magical sleep"`)
	}
}

func TestImportingAgainKeepsWounds(t *testing.T) {
	state, _ := played(t, start("5e@2014"), "import a", maren())
	state, _ = played(t, state, "damage Maren 13")
	state, _ = played(t, state, `spend Maren 1 --pool "Luck Points"`)
	higher := maren(`"level": 3, "hitDiceUsed": 0`, `"level": 4, "hitDiceUsed": 0`, "[2], [3]]", "[2], [3], [3]]")
	if _, _, err := play(state, "import a", higher); err == nil || !strings.Contains(err.Error(), "--update") {
		t.Errorf("without --update: %v", err)
	}
	updated, _ := played(t, state, "import a --update", higher)
	wantFigures(t, updated, "hits=50/71", "temp=0/0", "slot1=1/4", "slot3=2/2", "Luck Points=1/3", "exhaustion=2")
	updated, _ = played(t, state, "import a --current", higher)
	wantFigures(t, updated, "hits=60/71", "temp=3/3", "Luck Points=2/3", "exhaustion=2")

	// A PDF never says what is spent.
	state, _ = played(t, start("5e@2014"), "import a --as Ys", pdfOf(sheet(), false, 0))
	state, _ = played(t, state, "damage Ys 5")
	state, _ = played(t, state, `spend Ys 1 --pool "Luck Points"`)
	state, _ = played(t, state, "import a --as Ys --current", pdfOf(sheet("MaxHP", "37", "Init", "+2"), false, 0))
	wantFigures(t, state, "hits=32/37", "initiative_bonus=2", "Luck Points=2/3")
}

func TestImportingAgainDropsWhatTheFileNoLongerHas(t *testing.T) {
	state, _ := played(t, start("5e@2014"), "import a", maren())
	state, _ = played(t, state, "mark Maren exhaustion 2")
	state, _ = played(t, state, "mark Maren concentrating")
	cured := []string{`"id": 4, "level": 2`, `"id": 12`, `"id": 11, "level": null`, `"id": 12`, `"subType": "poison"`, `"subType": ""`}
	updated, _ := played(t, state, "import a --update", maren(cured...))
	// The resistance to cold is left out, so the GM may have added to that list by hand.
	wantFigures(t, updated, "exhaustion=4", "poisoned=1", "resistant=poison")
	updated, _ = played(t, state, "import a --current", maren(append(cured, `"resistance", "subType": "cold"`, `"sense"`)...))
	wantFigures(t, updated, "exhaustion=0", "poisoned=0", "prone=1", "concentrating=1", "hits=50/61", "resistant=none")
}

func TestAFreeCastingIsListed(t *testing.T) {
	_, notes := played(t, start("5e@2014"), "import a", maren(`"pactMagic"`, `"spells": {"class": null, "feat": [
		{"definition": {"name": "Misty Step"}, "limitedUse": {"maxUses": 1}}, {"definition": {"name": "Light"}}]}, "pactMagic"`))
	if !strings.Contains(notes, `the free casting of "Misty Step"`) || strings.Contains(notes, "Light") {
		t.Errorf("the notes are %s", notes)
	}
}

func TestTheRulesAddUpTwoClassesChannelDivinity(t *testing.T) {
	fields := sheet("CLASS  LEVEL", "Cleric 2 / Paladin 3", "Actions2", "Channel Divinity • 2 / Long Rest")
	state, _ := played(t, start("5e@2024"), "import a", pdfOf(fields, false, 0))
	wantFigures(t, state, "channel_divinity=4/4")
}

func TestSeveralFilesAreAllImportedOrNone(t *testing.T) {
	state, _ := played(t, start("5e@2014"), "import a b c", maren(), pdfOf(sheet(), false, 0), []byte("Name,HP\nBo,9\n"))
	if len(state.Characters) != 3 {
		t.Errorf("got %d characters", len(state.Characters))
	}
	if _, _, err := play(start("5e@2014"), "import a b", maren(), maren()); err == nil || !strings.Contains(err.Error(), `from "b"`) {
		t.Errorf("one name twice: %v", err)
	}
}

func TestRefusals(t *testing.T) {
	whole := pdfOf(sheet(), false, 50)
	edited := func(old, fresh string) []byte { return bytes.Replace(whole, []byte(old), []byte(fresh), 1) }
	for want, contents := range map[string][][]byte{
		"damaged or cut short": {
			whole[:len(whole)/2], maren()[:900], edited("Kids[3 0 R]", "Kids[2 0 R]"), edited("5 0 obj", "500 0 obj"),
			edited("Rect", strings.Repeat("[", 1_000_000)),
		},
		"scanned or printed":  {pdfOf(nil, false, 50)},
		"not a sheet from":    {pdfOf([]string{"Surname", "Vale"}, false, 0)},
		"several characters":  {pdfOf(append(sheet(), sheet("CharacterName", "Bo")...), false, 0)},
		"password":            {edited("/Root", "/Encrypt 7 0 R/Root")},
		"maximum of hit":      {pdfOf(sheet("MaxHP", ""), false, 0)},
		"class and level":     {pdfOf(sheet("CLASS  LEVEL", "a hero"), false, 0)},
		"--as NAME":           {pdfOf(sheet("CharacterName", "party"), false, 0)},
		"not a character":     {[]byte(`{"name": "Actor", "flags": {"baseHitPoints": 9}}`), []byte(`[{}]`), []byte(`{"data": 3}`)},
		"make the character":  {[]byte(`{"success": false, "data": {"serverMessage": "Unauthorized"}}`)},
		"not as D&D Beyond":   {maren(`"removedHitPoints": 11`, `"removedHitPoints": "some"`), maren(`"level": 3`, `"level": 1e30`)},
		"no score for wisdom": {maren(`"value": 9`, `"value": null`)},
		"far more": {
			maren(`"inventory": [`, `"inventory": [`+strings.Repeat("{},", limits.CharacterFileValues)),
			edited("trailer", objectStream(1, 0, strings.Repeat(" ", limits.FileBytes+1))+"trailer"),
		},
	} {
		for i, content := range contents {
			if _, _, err := play(start("5e@2024"), "import a", content); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s, case %d: got %v", want, i, err)
			}
		}
	}
	if _, _, err := play(start("rm2"), "import a", maren()); err == nil || !strings.Contains(err.Error(), "fifth edition") {
		t.Errorf("under another game: %v", err)
	}
}

func FuzzCharacter(f *testing.F) {
	f.Add(maren())
	f.Add(pdfOf(sheet(), false, 10))
	f.Add(pdfOf(sheet(), true, 10))
	state := start("5e@2024")
	f.Fuzz(func(t *testing.T, content []byte) {
		if _, err := (dndbeyond.File{Name: "a", Content: content}).Action(state); err != nil &&
			usererror.From(err).Code == usererror.Failed {
			t.Errorf("not a refusal: %v", err)
		}
	})
}

// BenchmarkLargeExport reads files of 2 MB, with about as many keys and fields as real ones have. All that it allocates bounds its memory.
func BenchmarkLargeExport(b *testing.B) {
	item := `{"id": 1, "equipped": true, "definition": {"name": "Rope", "weight": 10, "tags": ["a", "b"], "description": "` +
		strings.Repeat("word ", 30) + `", "grantedModifiers": [{"type": "bonus", "subType": "speed", "value": 1}]}},`
	fields := sheet()
	for i := range 850 {
		fields = append(fields, fmt.Sprint("Box", i), "some words")
	}
	state := start("5e@2024")
	for name, content := range map[string][]byte{
		"JSON": maren(`"inventory": [`, `"inventory": [`+strings.Repeat(item, 2<<20/len(item))),
		"PDF":  pdfOf(fields, false, 2<<20),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			b.SetBytes(int64(len(content)))
			for b.Loop() {
				played(b, state, "import a", content)
			}
		})
	}
}
