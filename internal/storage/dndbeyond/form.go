package dndbeyond

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// form is the fields of an exported sheet. Their names are the same from 2018 to 2026, in both editions.
type form struct {
	fields []field
	*character
}

var (
	classLevel = regexp.MustCompile(`^(.+) (\d\d?)$`)
	someDice   = regexp.MustCompile(`(\d\d?)d(\d\d?)`)
	spellLevel = regexp.MustCompile(`(?i)([1-9])(?:st|nd|rd|th) level`)
	someSlots  = regexp.MustCompile(`(\d\d?) (Slot|Pact)`)
	// A feature's uses are written "Second Wind • 2 / Long Rest" among the actions. Among the features they are
	// "| 2 / Long Rest" or "| Luck Points: 2 / Long Rest", beneath "* Name • source".
	actionUses   = regexp.MustCompile(`^([^|*•]+) • (\d{1,4}) / ([^•]+)`)
	featureTitle = regexp.MustCompile(`^\* ([^•]+) •`)
	featureUses  = regexp.MustCompile(`^\| (?:([^•]+): )?(\d{1,4}) / ([^•]+)`)
)

func fromForm(fields []field) *character {
	f := form{fields: fields}
	has := func(name string) bool {
		return slices.ContainsFunc(fields, func(f field) bool { return f.name == name })
	}
	switch {
	case !slices.ContainsFunc(fields, func(f field) bool { return f.name != "" }):
		usererror.Fail(invalid("the PDF has no form fields, so it was scanned or printed, or is no character sheet: " +
			"in D&D Beyond, choose Export to PDF in the character's menu, and import that file as it is"))
	case !has("CLASS LEVEL") || !has("MaxHP"):
		usererror.Fail(invalid("the PDF is not a sheet from D&D Beyond: there, choose Export to PDF in the character's menu"))
	case len(lists.Filter(fields, func(f field) bool { return f.name == "MaxHP" })) > 1:
		usererror.Fail(invalid("the PDF has several characters' sheets: export each by itself, and import those files"))
	}
	f.character = newCharacter(f.text("CharacterName"))
	f.readClasses()
	f.readFigures()
	f.readSlots()
	f.readFeatures()
	f.readDefences()
	return f.character
}

// text gives the first field of a name. Their letter case is not regular: CONmod, but CHamod.
func (f form) text(name string) string {
	if i := slices.IndexFunc(f.fields, func(f field) bool { return strings.EqualFold(f.name, name) }); i >= 0 {
		return strings.TrimSpace(f.fields[i].value)
	}
	return ""
}

// whole reads digits that a pattern has matched.
func whole(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

func (f form) number(name string) (int64, bool) {
	n, err := strconv.ParseInt(exact.Minus.Replace(f.text(name)), 10, 16)
	return n, err == nil
}

func (f form) readClasses() {
	for part := range strings.SplitSeq(f.text("CLASS LEVEL"), "/") {
		found := classLevel.FindStringSubmatch(oneLine(part))
		if found == nil || len(f.classes) == mostClasses {
			usererror.Fail(invalid("its class and level are %s, and not like Fighter 3 / Wizard 2: "+
				"finish the character, and export it again",
				usererror.Quote(oneLine(f.text("CLASS LEVEL")))))
		}
		f.classes = append(f.classes, class{found[1], whole(found[2])})
	}
	for _, dice := range someDice.FindAllStringSubmatch(f.text("Total"), mostClasses) {
		f.addHitDice(whole(dice[2]), uses{most: whole(dice[1])})
	}
	if len(f.hitDice) == 0 {
		f.leaveOut("the hit dice, which the sheet does not give")
	}
}

func (f form) readFigures() {
	var known bool
	if f.hits.most, known = f.number("MaxHP"); !known || f.hits.most < 1 {
		usererror.Fail(invalid("its maximum of hit points is %s: finish the character, and export it again",
			usererror.Quote(oneLine(f.text("MaxHP")))))
	}
	// These are empty in a fresh export, but a player can fill them in.
	if current, given := f.number("CurrentHP"); given {
		f.hits.spent = f.hits.most - current
	}
	f.temp, _ = f.number("TempHP")
	for _, ability := range abilities {
		// Score and modifier change places from one export to another. The modifier is the one with a sign.
		box := ability
		if strings.ContainsAny(exact.Minus.Replace(f.text(box)), "+-") {
			box += "mod"
		}
		f.readStat(ability, box, "the score for "+strings.ToUpper(ability))
	}
	f.readStat("initiative_bonus", "Init", "the initiative bonus")
	f.readStat("ac", "AC", "the armour class")
	f.readStat("passive_perception", "Passive1", "passive Perception")
	if save, given := f.number("ST Constitution"); given {
		f.stats["con_save"] = save
	}
}

func (f form) readStat(id, box, what string) {
	if n, given := f.number(box); given {
		f.stats[id] = n
	} else {
		f.leaveOut("%s, which the sheet does not give as a number", what)
	}
}

// readSlots pairs each line of slots with the heading of the same number. Every page of spells may use those numbers again.
func (f form) readSlots() {
	headings, lines := map[string][]string{}, map[string][]string{}
	for _, field := range f.fields {
		if n, is := strings.CutPrefix(field.name, "spellHeader"); is {
			headings[n] = append(headings[n], field.value)
		} else if n, is := strings.CutPrefix(field.name, "spellSlotHeader"); is {
			lines[n] = append(lines[n], field.value)
		}
	}
	for _, n := range slices.Sorted(maps.Keys(lines)) {
		for page, line := range lines[n][:min(len(lines[n]), len(headings[n]))] {
			if level := spellLevel.FindStringSubmatch(headings[n][page]); level != nil {
				f.readSlotLine(whole(level[1]), line)
			}
		}
	}
}

func (f form) readSlotLine(level int64, line string) {
	for _, slots := range someSlots.FindAllStringSubmatch(line, 2) {
		if slots[2] == "Pact" {
			f.pact, f.stats["pact_level"] = &uses{most: whole(slots[1])}, level
		} else {
			f.slots[level] = uses{most: whole(slots[1])}
		}
	}
}

// lines joins the boxes that one text runs through, such as Actions1 and Actions2.
func (f form) lines(prefix string) (lines []string) {
	for _, field := range f.fields {
		if n, is := strings.CutPrefix(field.name, prefix); is && strings.Trim(n, "0123456789") == "" {
			lines = append(lines, strings.FieldsFunc(field.value, func(r rune) bool { return r == '\n' || r == '\r' })...)
		}
	}
	return lists.Map(lines, oneLine)
}

// readFeatures reads both lists, because the actions are cut off when their boxes are full.
func (f form) readFeatures() {
	for _, line := range f.lines("Actions") {
		if found := actionUses.FindStringSubmatch(line); found != nil {
			f.addFeature(feature{found[1], uses{most: whole(found[2])}, backOn(found[3])})
		}
	}
	title := ""
	for _, line := range f.lines("FeaturesTraits") {
		if found := featureTitle.FindStringSubmatch(line); found != nil {
			title, f.trance = found[1], f.trance || found[1] == "Trance"
		} else if found := featureUses.FindStringSubmatch(line); found != nil {
			f.addFeature(feature{cmp.Or(found[1], title), uses{most: whole(found[2])}, backOn(found[3])})
		}
	}
}

// backOn reads D&D Beyond's words for when uses come back.
func backOn(words string) string {
	return cmp.Or(map[string]string{"short rest": "short", "long rest": "long", "dawn": "day", "day": "day"}[plainName(words)], "never")
}

func (f form) readDefences() {
	for _, line := range f.lines("Defenses") {
		sort, words, _ := strings.Cut(line, " - ")
		stat := defenceStats[strings.ToLower(sort)]
		if stat == "" && line != "" {
			f.leaveOut("a line of the defences (%s)", usererror.Quote(line))
			continue
		}
		for word := range strings.SplitSeq(words, ",") {
			if bare, sometimes := strings.CutSuffix(strings.TrimSpace(word), "*"); sometimes {
				f.leaveOutDefence(stat, bare, "holds only sometimes")
			} else {
				f.addDefence(stat, word)
			}
		}
	}
}
