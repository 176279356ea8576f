package manual_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/recoup-rpg/recoup/internal/base/limits"
)

const limitsIntroduction = `# Limits

<!-- This page is generated from internal/base/limits. -->

Each limit is far above real play. Input past one is refused, and changes nothing.
`

func TestTheLimitsPageIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString(limitsIntroduction)
	heading := func(title string) { fmt.Fprintf(&page, "\n| %s | At most |\n|---|---|\n", title) }
	row := func(what, format string, values ...any) {
		fmt.Fprintf(&page, "| %s | %s |\n", what, message.NewPrinter(language.English).Sprintf(format, values...))
	}
	heading("Play")
	row("Characters in a campaign", "%d", limits.Characters)
	row("A name, of a character, boost, injury, limb or kind", "%d letters", limits.NameLength)
	row("An amount, a stat or a maximum, as typed", "%d", limits.Amount)
	row("A pool after boosts and formulas, and what is taken from it", "%d", int64(limits.Points))
	row("Dice in one amount", "%d, of %d sides", limits.Dice, limits.DieSides)
	row("One character's marks, boosts, injuries, bleeding wounds, lost limbs, stuns or weaknesses", "%d of each", limits.Effects)
	row("One character's counters", "%d", limits.Counters)
	row("Rolls that one character owes", "%d; after that the oldest is dropped", limits.OwedRolls)
	row("The GM's memo on a character", "%d letters", limits.NoteLength)
	row("Words in one blow", "%d", limits.BlowWords)
	row("Watches in a night", "%d", limits.Watches)
	row("Interrupted journeys that wait to be resumed", "%d", limits.Journeys)
	row("A campaign's own foes, encounters and remedies", "%d, %d and %d", limits.Foes, limits.Encounters, limits.Remedies)
	row("A stat that holds text", "%d letters", limits.TextLength)
	row("One duration", "%d years", limits.Years)
	row("A campaign's clock", "%d years", limits.ClockYears)
	row("A year of the calendar", "%d", limits.CalendarYear)
	row("Moments at which something happens, in one command (each round of bleeding is one)",
		"%d, or fewer where many rules run at once", limits.Steps)
	row("A command", "%d KB", limits.LineBytes>>10)
	row("A number", "%d characters", limits.NumberDigits)

	heading("Rules")
	row("A ruleset file", "%d KB, with %d keys", limits.RulesetBytes>>10, limits.RulesetKeys)
	row("Entries of one sort, such as rules, pools, actions or versions", "%d", limits.RulesetTables)
	row("Steps in one list", "%d", limits.RulesetSteps)
	row("A name, label, alias, choice or topic", "%d letters", limits.RulesetLabel)
	row("The text of a `tell`", "%d letters; after %d KB of them, one command says that it leaves the rest out",
		limits.RulesetTell, limits.ToldBytes>>10)
	row("Any other text, such as a `why`", "%d letters", limits.RulesetProse)
	row("Triggers that set one another off", "%d in a row, and %d events in all", limits.TriggerDepth, limits.TriggerEvents)
	row("Files in a chain of `extends`, the built-in ones included", "%d", limits.RulesetLayers)
	row("A formula", "%d characters, %d levels deep", limits.FormulaLength, limits.FormulaDepth)
	row("A formula, with the named formulas that it reads", "%d operations", limits.FormulaSize)
	row("A table", "%d numbers", limits.TableCells)

	heading("Files and the server")
	row("A scenario, a spreadsheet or an upload", "%d MB", limits.FileBytes>>20)
	row("The files of one import", "%d; over HTTP, %d MB in all, and %d MB from a player",
		limits.ImportedFiles, limits.UploadBytes>>20, limits.PlayerFileBytes>>20)
	row("A character from D&D Beyond", "%d values in the file, and %d features", limits.CharacterFileValues, limits.Effects)
	row("A campaign that is uploaded", "%d MB", limits.BackupBytes>>20)
	row("A workbook", "%d MB unpacked, with %d sheets, and %d XML tags in a part",
		limits.WorkbookBytes>>20, limits.Sheets, limits.WorkbookTags)
	row("A sheet", "%d rows that are not empty, %d of them above the headings; %d columns and %d cells",
		limits.SheetRows, limits.TitleRows, limits.SheetColumns, limits.SheetCells)
	row("A pause in the middle of an upload", "%d seconds", limits.UploadPauseSeconds)
	row("Links that work, in one campaign", "%d", limits.Links)
	row("Live pages and event streams", "%d, and %d for one link", limits.Streams, limits.StreamsPerLink)
	row("Slow questions waiting their turn", "%d", limits.WaitingQuestions)
	row("An `Idempotency-Key`", "%d bytes", limits.KeyBytes)

	heading("Questions")
	row("A forecast, for one character and routine", "%d moments, or %d for each fall of the dice if the rules roll any",
		limits.ForecastSteps, limits.ForecastDiceSteps)
	row("Parts of a routine", "%d", limits.RoutineParts)
	row("A sweep of `compare`", "%d moments, or fewer where many rules run at once", limits.SweepSteps)
	row("The search for a plan", "%d moments; a plan counts %d nights", limits.SearchSteps, limits.PlanNights)
	row("A night that is planned", "%d hours", limits.NightHours)
	row("The work of `recover`", "a party of %d, %d years, and %d spells and actions",
		limits.RecoveringParty, limits.RecoveryYears, limits.RecoveryUses)
	row("Rounds of odds", "%d", limits.OddsRounds)
	row("The work of odds", "%d states, %d blows and %d sums", limits.OddsStates, limits.OddsBlows, int64(limits.OddsSums))
	row("Values in a sweep", "%d", limits.SweepValues)
	row("A comparison", "%d rulesets, and %d lines in all", limits.Compared, limits.ComparedLines)
	keepCurrent(t, "docs/limits.md", page.String())
}
