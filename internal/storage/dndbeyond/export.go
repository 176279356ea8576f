package dndbeyond

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// export is the few keys of the character JSON that are read. Any list or number in it may be null.
// Figures are int16 or int32, so that no sum of them can overflow.
type export struct {
	Name                                                 string
	BaseHitPoints, OverrideHitPoints                     *int32
	BonusHitPoints, RemovedHitPoints, TemporaryHitPoints int32
	Stats, BonusStats, OverrideStats                     []score
	Preferences                                          struct{ HitPointType int }
	Classes                                              []exportedClass
	Background                                           struct {
		Definition struct{ GrantedFeats []named }
	}
	Race                     struct{ RacialTraits []part }
	Options                  struct{ Class []part }
	Modifiers                *struct{ Race, Class, Background, Feat, Condition []modifier }
	Actions                  struct{ Race, Class, Background, Feat []action }
	Spells                   struct{ Race, Background, Feat []spell }
	Inventory                []item
	SpellSlots, PactMagic    []spentSlots
	Conditions               []struct{ ID, Level int16 }
	CustomDefenseAdjustments []struct{}
	DeathSaves               struct {
		FailCount, SuccessCount int16
		IsStabilized            bool
	}
}

// amount is a number that homebrew may make huge, or a fraction. Most are never used, so none is worth refusing a file for.
type amount float64

func (a amount) whole() int64 { return int64(min(max(a, -limits.Amount), limits.Amount)) }

// backAfter reads when uses come back, which is a number for a feature and a word for an item.
func backAfter(resetType json.RawMessage) string {
	return cmp.Or(map[string]string{"1": "short", "2": "long", "3": "day"}[string(resetType)], backOn(string(resetType)))
}

type named struct{ Name string }

type spentSlots struct{ Level, Used int16 }

type score struct {
	ID    int
	Value *int16
}

// part is a class feature, a trait, or an option that was chosen for the feature that ComponentID names.
type part struct {
	ComponentID int64
	Definition  struct {
		ID            int64
		Name          string
		RequiredLevel int16
	}
}

type exportedClass struct {
	Level, HitDiceUsed             int16
	IsStartingClass                bool
	Definition, SubclassDefinition classDefinition
	ClassFeatures                  []part
}

type classDefinition struct {
	Name          string
	HitDice       int16
	CanCastSpells bool
	SpellRules    *struct {
		MultiClassSpellSlotDivisor, MultiClassSpellSlotRounding int16
		LevelSpellSlots                                         [][]int16
	}
}

type modifier struct {
	Type, SubType, Restriction string
	Value                      amount
	StatID                     int
	ComponentID                int64
	BonusTypes                 []int
	Dice                       *struct{}
	AvailableToMulticlass      *bool
}

type action struct {
	Name        string
	ComponentID int64
	LimitedUse  *limitedUse
}

type limitedUse struct {
	MaxUses, NumberUsed amount
	StatModifierUsesID  int
	ResetType           json.RawMessage
	UseProficiencyBonus bool
	// These say whether the modifier and the proficiency bonus are added or multiply.
	Operator, ProficiencyBonusOperator int
}

type spell struct {
	Definition named
	LimitedUse *struct{}
}

type item struct {
	Equipped, IsAttuned bool
	Definition          struct {
		Name                    string
		CanAttune, IsConsumable bool
		GrantedModifiers        []modifier
	}
	LimitedUse *struct {
		MaxUses, NumberUsed amount
		ResetType           json.RawMessage
	}
}

func (e *export) isCharacter() bool {
	return e != nil && e.BaseHitPoints != nil && e.Classes != nil && e.Stats != nil && e.Modifiers != nil
}

// decodeExport finds the character at the top, under data, or under character as in 2018.
func decodeExport(text []byte) *export {
	// Each value costs far more memory than the two bytes that it can take in the file.
	if bytes.Count(text, []byte(",")) > limits.CharacterFileValues {
		usererror.Fail(errTooMuch)
	}
	var file struct {
		export
		Data, Character *export
		Success         *bool
	}
	err := json.Unmarshal(text, &file)
	found := &file.export
	if !found.isCharacter() {
		found = cmp.Or(file.Data, file.Character)
	}
	wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err != nil && !isWrongType:
		usererror.Fail(invalid("the JSON is damaged or cut short: save it again"))
	case file.Success != nil && !*file.Success:
		usererror.Fail(invalid("it is D&D Beyond's refusal, and not a character: " +
			"make the character public and save it again, or export a PDF"))
	case !found.isCharacter():
		usererror.Fail(invalid("the JSON is not a character from D&D Beyond: there, choose Export to PDF in the character's menu"))
	case isWrongType:
		usererror.Fail(invalid("its %s is not as D&D Beyond writes it: save it again, or export a PDF",
			usererror.Quote(strings.TrimPrefix(wrong.Field, "export."))))
	case len(found.Classes) == 0 || len(found.Classes) > mostClasses:
		usererror.Fail(invalid("the character has %d classes: finish it, and save it again", len(found.Classes)))
	}
	return found
}
