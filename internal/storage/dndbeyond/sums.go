package dndbeyond

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// sums works out a character's figures from the JSON, as D&D Beyond's own sheet does.
type sums struct {
	*export
	*character
	// origins has the class features and their options, by id.
	origins map[int64]origin
	inForce []modifier
}

// origin is the class that a feature comes from.
type origin struct {
	class *exportedClass
	// reached is false of a feature of a higher level.
	reached bool
	// whileRaging marks Rage, and the option that a player switches on for one.
	whileRaging bool
}

func fromJSON(text []byte) *character {
	file := decodeExport(text)
	s := &sums{export: file, character: newCharacter(file.Name), origins: map[int64]origin{}}
	s.tellsSpent = true
	s.readClasses()
	s.gatherModifiers()
	s.readScores()
	s.readHits()
	s.readRolls()
	s.readSlots()
	s.readFeatures()
	s.readDefences()
	s.readConditions()
	s.leaveOut("the armour class, which the JSON does not hold")
	return s.character
}

func (s *sums) readClasses() {
	for i := range s.Classes {
		c := &s.Classes[i]
		if c.Level < 1 || c.Definition.HitDice < 1 {
			usererror.Fail(invalid("the class %s has no level or no hit die: finish the character, and save it again",
				usererror.Quote(oneLine(c.Definition.Name))))
		}
		s.classes = append(s.classes, class{oneLine(c.Definition.Name), int64(c.Level)})
		s.addHitDice(int64(c.Definition.HitDice), uses{int64(c.Level), int64(c.HitDiceUsed)})
		for _, feature := range c.ClassFeatures {
			s.origins[feature.Definition.ID] = origin{c, feature.Definition.RequiredLevel <= c.Level, feature.Definition.Name == "Rage"}
		}
	}
	for _, option := range s.Options.Class {
		_, isFeature := s.origins[option.Definition.ID]
		if from, known := s.origins[option.ComponentID]; known && !isFeature {
			from.whileRaging = from.whileRaging || option.Definition.Name == "Activate Rage"
			s.origins[option.Definition.ID] = from
		}
	}
	s.trance = slices.ContainsFunc(s.Race.RacialTraits, func(trait part) bool { return trait.Definition.Name == "Trance" })
}

// isReached is also true of what no known feature gives.
func (s *sums) isReached(component int64) bool {
	from, known := s.origins[component]
	return !known || from.reached
}

func (i item) isInUse() bool {
	return i.Equipped && (i.IsAttuned || !i.Definition.CanAttune) && !i.Definition.IsConsumable
}

// gatherModifiers leaves a ComponentID only on those of a class, since the ids of traits and feats can be the same numbers.
func (s *sums) gatherModifiers() {
	others := slices.Concat(s.Modifiers.Background, s.Modifiers.Feat, s.Modifiers.Condition)
	// A background of 2024 raises the scores in place of the species.
	raisesScores := slices.ContainsFunc(s.Background.Definition.GrantedFeats, func(feat named) bool {
		return strings.Contains(feat.Name, "Ability Score")
	})
	for _, m := range s.Modifiers.Race {
		if !raisesScores || m.Type != "bonus" || !strings.HasSuffix(m.SubType, "-score") {
			others = append(others, m)
		}
	}
	for _, item := range s.Inventory {
		if item.isInUse() {
			others = append(others, item.Definition.GrantedModifiers...)
		}
	}
	for _, m := range others {
		m.ComponentID = 0
		s.inForce = append(s.inForce, m)
	}
	for _, m := range s.Modifiers.Class {
		from := s.origins[m.ComponentID]
		firstClassOnly := m.Type == "proficiency" && m.AvailableToMulticlass != nil && !*m.AvailableToMulticlass &&
			strings.HasSuffix(m.SubType, "-saving-throws")
		if s.isReached(m.ComponentID) && !from.whileRaging && (!firstClassOnly || from.class == nil || from.class.IsStartingClass) {
			s.inForce = append(s.inForce, m)
		}
	}
}

func (s *sums) modifiers(kind string, subTypes ...string) []modifier {
	return lists.Filter(s.inForce, func(m modifier) bool { return m.Type == kind && slices.Contains(subTypes, m.SubType) })
}

func (s *sums) has(kind string, subTypes ...string) bool {
	return len(s.modifiers(kind, subTypes...)) > 0
}

func (s *sums) proficiency() int64 { return 2 + (s.level()-1)/4 }

// modifierFor takes D&D Beyond's number for an ability, from 1 to 6. Any other gives 0.
func (s *sums) modifierFor(id int) int64 {
	if id < 1 || id > len(abilities) {
		return 0
	}
	return modifierOf(s.stats[abilities[id-1]])
}

const dexterity, constitution, wisdom = 2, 3, 5

// bonus adds up those that always hold.
func (s *sums) bonus(subTypes ...string) (sum int64) {
	const addsProficiency = 1
	for _, m := range s.modifiers("bonus", subTypes...) {
		switch {
		// A paladin's aura, which adds a modifier, has a restriction that only gives its range.
		case m.Dice != nil, m.Restriction != "" && m.StatID == 0 && strings.HasSuffix(m.SubType, "saving-throws"):
		case slices.Contains(m.BonusTypes, addsProficiency):
			sum += s.proficiency()
		default:
			sum += cmp.Or(m.Value.whole(), s.modifierFor(m.StatID))
		}
	}
	return sum
}

func scoreIn(scores []score, id int) (value int64, given bool) {
	found := lists.Find(scores, func(s score) bool { return s.ID == id })
	if found.Value == nil {
		return 0, false
	}
	return int64(*found.Value), true
}

func (s *sums) readScores() {
	for i, name := range []string{"strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"} {
		id := i + 1
		if override, given := scoreIn(s.OverrideStats, id); given && override > 0 {
			s.stats[abilities[i]] = override
			continue
		}
		base, given := scoreIn(s.Stats, id)
		if !given {
			usererror.Fail(invalid("the character has no score for %s: finish it, and save it again", name))
		}
		most := int64(20)
		for _, m := range s.modifiers("bonus", "ability-score-maximum") {
			if m.StatID == id {
				most += m.Value.whole()
			}
		}
		for _, m := range s.modifiers("bonus", name+"-score") {
			base += m.Value.whole()
		}
		extra, _ := scoreIn(s.BonusStats, id)
		value := min(base, most) + extra
		for _, m := range s.modifiers("set", name+"-score") {
			value = max(value, m.Value.whole())
		}
		s.stats[abilities[i]] = value
	}
}

func (s *sums) readHits() {
	s.hits, s.temp = uses{max(s.mostHits(), 1), int64(s.RemovedHitPoints)}, int64(s.TemporaryHitPoints)
}

func (s *sums) mostHits() int64 {
	if s.OverrideHitPoints != nil {
		return int64(*s.OverrideHitPoints)
	}
	const fixed = 1
	most := int64(*s.BaseHitPoints)
	// With fixed hit points the stored base is often out of date.
	if s.Preferences.HitPointType == fixed {
		first := s.Classes[max(slices.IndexFunc(s.Classes, func(c exportedClass) bool { return c.IsStartingClass }), 0)].Definition
		most = int64(first.HitDice) - int64(first.HitDice/2+1)
		for _, c := range s.Classes {
			most += int64(c.Level) * int64(c.Definition.HitDice/2+1)
		}
	}
	for _, m := range s.modifiers("bonus", "hit-points-per-level") {
		levels := s.level()
		if from := s.origins[m.ComponentID].class; from != nil {
			levels = int64(from.Level)
		}
		most += m.Value.whole() * levels
	}
	for _, m := range s.modifiers("bonus", "hit-points") {
		if m.Dice == nil {
			most += m.Value.whole()
		}
	}
	return most + s.level()*s.modifierFor(constitution) + int64(s.BonusHitPoints)
}

// training is what proficiency adds to a roll. Half of it may come from a feature for all rolls of a wider sort.
func (s *sums) training(roll string, wider ...string) int64 {
	switch halves := append(wider, roll); {
	case s.has("expertise", roll):
		return 2 * s.proficiency()
	case s.has("proficiency", roll):
		return s.proficiency()
	case s.has("half-proficiency-round-up", halves...):
		return (s.proficiency() + 1) / 2
	case s.has("half-proficiency", halves...):
		return s.proficiency() / 2
	}
	return 0
}

func (s *sums) readRolls() {
	s.stats["initiative_bonus"] = s.modifierFor(dexterity) + s.training("initiative") + s.bonus("initiative")
	s.stats["passive_perception"] = 10 + s.modifierFor(wisdom) + s.training("perception", "ability-checks") + s.bonus("passive-perception")
	const save = "constitution-saving-throws"
	s.stats["con_save"] = s.modifierFor(constitution) + s.training(save, "saving-throws") + s.bonus(save, "saving-throws")
}

func (s *sums) readFeatures() {
	fromClass := lists.Filter(s.Actions.Class, func(a action) bool { return s.isReached(a.ComponentID) })
	for _, a := range slices.Concat(fromClass, s.Actions.Race, s.Actions.Background, s.Actions.Feat) {
		if limit := a.LimitedUse; limit != nil {
			s.addFeature(feature{a.Name, uses{s.mostUses(limit), limit.NumberUsed.whole()}, backAfter(limit.ResetType)})
		}
	}
	for _, spell := range slices.Concat(s.Spells.Race, s.Spells.Background, s.Spells.Feat) {
		if spell.LimitedUse != nil {
			s.leaveOut("the free casting of %s", usererror.Quote(oneLine(spell.Definition.Name)))
		}
	}
	for _, item := range s.Inventory {
		if limit := item.LimitedUse; limit != nil && item.isInUse() && string(limit.ResetType) != `"Consumable"` {
			s.addFeature(feature{item.Definition.Name, uses{limit.MaxUses.whole(), limit.NumberUsed.whole()},
				backAfter(limit.ResetType)})
		}
	}
}

// mostUses reads a base of -1 as none, which is how D&D Beyond writes it beside a modifier or the proficiency bonus.
func (s *sums) mostUses(limit *limitedUse) int64 {
	most := max(limit.MaxUses.whole(), 0)
	if limit.StatModifierUsesID == 0 && !limit.UseProficiencyBonus {
		return most
	}
	bring := func(operator int, n int64) {
		if multiplies := operator == 2; multiplies {
			most *= n
		} else {
			most += n
		}
	}
	if limit.StatModifierUsesID != 0 {
		bring(limit.Operator, s.modifierFor(limit.StatModifierUsesID))
	}
	if limit.UseProficiencyBonus {
		bring(limit.ProficiencyBonusOperator, s.proficiency())
	}
	// The rules give every such feature one use at least.
	return max(most, 1)
}

func (s *sums) readDefences() {
	for _, m := range s.inForce {
		switch stat, word := defenceStats[m.Type], strings.ReplaceAll(m.SubType, "-", " "); {
		case stat == "":
		case strings.TrimSpace(m.Restriction) != "":
			s.leaveOutDefence(stat, word, "holds only sometimes")
		default:
			s.addDefence(stat, word)
		}
	}
	if len(s.CustomDefenseAdjustments) > 0 {
		s.partlyTold = slices.Collect(maps.Keys(defenceWords))
		s.leaveOut("the defences that were added by hand, which the JSON gives only as numbers")
	}
}

// conditionNames are in the order of D&D Beyond's ids, from 1.
var conditionNames = []string{
	"blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
	"paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
}

func (s *sums) readConditions() {
	for _, held := range s.Conditions[:min(len(s.Conditions), len(conditionNames))] {
		switch id := int(held.ID); {
		case id < 1 || id > len(conditionNames):
			s.leaveOut("a condition with the unknown number %d", id)
		case conditionNames[id-1] == "exhaustion":
			s.conditions = append(s.conditions, condition{"exhaustion", max(int64(held.Level), 1)})
		// At 0 hit points that is the character's state, which healing ends.
		case conditionNames[id-1] != "unconscious" || s.hits.spent < s.hits.most:
			s.conditions = append(s.conditions, condition{name: conditionNames[id-1]})
		}
	}
	// D&D Beyond keeps the death saves of someone who has been healed.
	switch saves := s.DeathSaves; {
	case s.hits.spent < s.hits.most:
	case saves.IsStabilized:
		s.conditions = append(s.conditions, condition{name: "stable"})
	default:
		made := []condition{{"successes", int64(saves.SuccessCount)}, {"failures", int64(saves.FailCount)}}
		s.conditions = append(s.conditions, lists.Filter(made, func(c condition) bool { return c.number > 0 })...)
	}
}
