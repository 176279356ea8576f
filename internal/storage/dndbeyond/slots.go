package dndbeyond

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// fullCaster is the slots of each caster level from 1, for a character who casts by several classes.
var fullCaster = [][]int16{
	{2}, {3}, {4, 2}, {4, 3}, {4, 3, 2}, {4, 3, 3}, {4, 3, 3, 1}, {4, 3, 3, 2}, {4, 3, 3, 3, 1}, {4, 3, 3, 3, 2},
	{4, 3, 3, 3, 2, 1}, {4, 3, 3, 3, 2, 1}, {4, 3, 3, 3, 2, 1, 1}, {4, 3, 3, 3, 2, 1, 1},
	{4, 3, 3, 3, 2, 1, 1, 1}, {4, 3, 3, 3, 2, 1, 1, 1}, {4, 3, 3, 3, 2, 1, 1, 1, 1},
	{4, 3, 3, 3, 3, 1, 1, 1, 1}, {4, 3, 3, 3, 3, 2, 1, 1, 1}, {4, 3, 3, 3, 3, 2, 2, 1, 1},
}

const spellLevels = 9

func (c exportedClass) hasPactMagic() bool {
	return c.Definition.Name == "Warlock" || slices.ContainsFunc(c.ClassFeatures, func(feature part) bool {
		return feature.Definition.Name == "Pact Magic" && feature.Definition.RequiredLevel <= c.Level
	})
}

// ownSlots is the class's row of its own table, or nil if the file has no tables, as in 2018.
func (c exportedClass) ownSlots() []int16 {
	if rules := c.Definition.SpellRules; rules != nil && int(c.Level) < len(rules.LevelSpellSlots) {
		return rules.LevelSpellSlots[c.Level]
	}
	return nil
}

func isSome(n int16) bool { return n > 0 }

func (s *sums) readSlots() {
	var casters []exportedClass
	for _, c := range s.Classes {
		switch own := c.ownSlots(); {
		case c.hasPactMagic():
			s.readPact(c)
		case !c.Definition.CanCastSpells && !c.SubclassDefinition.CanCastSpells:
		// A paladin of 2014 does not cast at level 1.
		case own == nil || slices.ContainsFunc(own, isSome):
			casters = append(casters, c)
		}
	}
	if slices.ContainsFunc(casters, func(c exportedClass) bool { return c.ownSlots() == nil }) {
		s.leaveOut("the spell slots, for which the file has no table, so any that are shown come from the class alone")
		return
	}
	row := slotsOf(casters)
	for level := range int64(spellLevels) {
		s.slots[level+1] = uses{}
		if level < int64(len(row)) {
			spent := lists.Find(s.SpellSlots, func(slots spentSlots) bool { return int64(slots.Level) == level+1 }).Used
			s.slots[level+1] = uses{int64(row[level]), int64(spent)}
		}
	}
}

func slotsOf(casters []exportedClass) []int16 {
	if len(casters) == 1 {
		return casters[0].ownSlots()
	}
	const roundsUp = 2
	level := 0
	for _, c := range casters {
		divisor := max(int(c.Definition.SpellRules.MultiClassSpellSlotDivisor), 1)
		if level += int(c.Level) / divisor; c.Definition.SpellRules.MultiClassSpellSlotRounding == roundsUp && int(c.Level)%divisor > 0 {
			level++
		}
	}
	if level == 0 {
		return nil
	}
	return fullCaster[min(level, len(fullCaster))-1]
}

func (s *sums) readPact(c exportedClass) {
	var pact uses
	level, own := int64(c.Level), c.ownSlots()
	switch i := slices.IndexFunc(own, isSome); {
	case s.pact != nil || (c.Definition.Name != "Warlock" && i < 0):
		s.leaveOut("the pact slots of the class %s", usererror.Quote(oneLine(c.Definition.Name)))
		return
	case c.Definition.Name != "Warlock":
		pact.most, s.stats["pact_level"] = int64(own[i]), int64(i+1)
	default:
		pact.most = int64(len(lists.Filter([]int64{1, 2, 11, 17}, func(from int64) bool { return level >= from })))
		s.stats["pact_level"] = min((level+1)/2, 5)
	}
	for _, slots := range s.PactMagic {
		pact.spent += int64(slots.Used)
	}
	s.pact = &pact
}
