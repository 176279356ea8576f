package dndbeyond_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(ruleset string) *engine.State {
	state, _, err := must(command.Parse("new " + ruleset)).Start(files.Upload{}.FindRules)
	return must(state, err)
}

// play gives a line's notes too. Its files are called a, b and so on.
func play(state *engine.State, line string, contents ...[]byte) (*engine.State, string, error) {
	var uploads files.Uploads
	for i, content := range contents {
		uploads = append(uploads, files.Upload{Name: string(rune('a' + i)), Content: content})
	}
	action, err := must(command.Parse(line)).Action(state, uploads)
	if err != nil {
		return nil, "", err
	}
	after, outcome, err := engine.Apply(state, action, "1")
	return after, strings.Join(sentence.Notes(outcome.Notes), "\n"), err
}

func played(t testing.TB, state *engine.State, line string, contents ...[]byte) (*engine.State, string) {
	t.Helper()
	after, notes, err := play(state, line, contents...)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return after, notes
}

// wantFigures takes pools as hits=20/30, stats and conditions as con=14, and "none" for a pool that must not be there.
func wantFigures(t *testing.T, state *engine.State, want ...string) {
	t.Helper()
	c := state.Characters[0]
	for _, figure := range want {
		id, value, _ := strings.Cut(figure, "=")
		got := fmt.Sprint(state.Figure(c, id))
		if text, given := c.Stat(id); given {
			got = text
		} else if pool := c.Pool(id); pool != nil {
			got = fmt.Sprintf("%d/%d", pool.Current(), pool.Max)
		} else if value == "none" {
			continue
		}
		if got != value {
			t.Errorf("%s is %s, want %s", id, got, value)
		}
	}
}

// maren is the JSON fixture, with pairs of texts replaced.
func maren(changes ...string) []byte {
	text := string(must(os.ReadFile("testdata/maren.json")))
	for i := 0; i < len(changes); i += 2 {
		if !strings.Contains(text, changes[i]) {
			panic("the fixture has no " + changes[i])
		}
		text = strings.Replace(text, changes[i], changes[i+1], 1)
	}
	return []byte(text)
}

// sheet is the fields of a PDF as names and values, with those given in place of the usual ones.
func sheet(given ...string) []string {
	fields := slices.Clone(given)
	for field := range slices.Chunk(usualFields(), 2) {
		if !slices.Contains(given, field[0]) {
			fields = append(fields, field...)
		}
	}
	return fields
}

func usualFields() []string {
	return []string{
		"CharacterName", "Ysolde  Ní", "PLAYER NAME", "secret_account", "CLASS  LEVEL", "Wizard 3 / Tinker 2", "Total", "3d6 + 2d8",
		"STR", "8", "STRmod", "-1", "DEX", "+2", "DEXmod ", "15", "CON", "14", "CONmod", "+2", "INT", "17", "INTmod", "+3",
		"WIS", "10", "WISmod", "+0", "CHA", "-1", "CHamod", "9", "MaxHP", "31", "CurrentHP", "", "TempHP", "--",
		"Init", "+7", "AC", "13", "Passive1", "12", "Defenses", "Resistances - Fire, Cold* \nImmunities - Magical Sleep",
		"Actions1", "=== SPECIAL === \nArcane Recovery • 1 / Long Rest \nSome words (in brackets).",
		"FeaturesTraits1", "* Lucky • PHB 167 \n\n   | Luck Points: 3 / Long Rest • Special \n\n* Spark’s Gift • TCoE",
		"FeaturesTraits2", "| 2 / Short Rest • 1 Action",
		"spellHeader0", "=== CANTRIPS ===", "spellSlotHeader0", "(At Will)",
		"spellHeader1", "=== 1st LEVEL ===", "spellSlotHeader1", "4 Slots OOOO | 1 Pact O",
		"spellHeader1", "=== 2nd LEVEL ===", "spellSlotHeader1", "3 Slots OOO",
	}
}

// pdfOf writes a form with no AcroForm, as D&D Beyond does, or with its objects packed as by a program that saves it again.
func pdfOf(fields []string, packed bool, artwork int) []byte {
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Count 1/Kids[3 0 R]>>", ""}
	var refs []string
	for i := 0; i < len(fields); i += 2 {
		value := "(" + strings.ReplaceAll(fields[i+1], "\n", `\n`) + ")"
		if strings.ContainsFunc(value, func(r rune) bool { return r > '~' }) {
			value = "<FEFF" + strings.Trim(fmt.Sprintf("%04X", utf16.Encode([]rune(fields[i+1]))), "[]") + ">"
		}
		objects = append(objects, fmt.Sprintf("<</Subtype/Widget/FT/Tx/Rect[0 0 10.5 10]/T(%s)/V%s>>", fields[i], value))
		refs = append(refs, fmt.Sprintf("%d 0 R", len(objects)))
	}
	objects[2] = "<</Type/Page/Parent 2 0 R/Annots[" + strings.Join(refs, " ") + "]>>"
	file := bytes.NewBufferString("%PDF-1.7\n%\xe2\xe3\n")
	fmt.Fprintf(file, "9000 0 obj\n<</Length %d>>\nstream\n%s\nendstream\nendobj\n", artwork, strings.Repeat("(", artwork))
	var index, body string
	for i, object := range objects {
		if packed {
			index, body = fmt.Sprintf("%s%d %d ", index, i+1, len(body)), body+object+"\n"
		} else {
			fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
		}
	}
	if packed {
		file.WriteString(objectStream(len(objects), len(index), index+body))
	}
	file.WriteString("trailer\n<</Root 1 0 R>>\nstartxref\n0\n%%EOF\n")
	return file.Bytes()
}

func objectStream(count, first int, data string) string {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	must(writer.Write([]byte(data)))
	must(0, writer.Close())
	return fmt.Sprintf("9001 0 obj\n<</Type/ObjStm/N %d/First %d/Filter/FlateDecode/Length 9002 0 R>>\nstream\r\n%s\nendstream\nendobj\n",
		count, first, &packed)
}
