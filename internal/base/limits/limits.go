// Package limits holds every bound on input. Each is far above real play and
// low enough that sums and products of them fit in an int64.
package limits

const (
	Characters = 1000
	NameLength = 60 // in letters; also for boosts, injuries, limbs and kinds
	Amount     = 1_000_000
	// Points bounds a pool's maximum and what is taken from it, after boosts and formulas.
	Points = 1_000_000_000_000
	// Effects bounds each of one character's lists: boosts, injuries, limbs, stuns, kinds.
	Effects    = 100
	Watches    = 100
	Journeys   = 20   // that are interrupted, and wait to be resumed
	Foes       = 5000 // in a bestiary
	Encounters = 500
	Remedies   = 500
	Counters   = 50 // of one character
	// OwedRolls bounds what one character owes. The oldest is forgotten, since an unanswered roll must never block play.
	OwedRolls  = 20
	NoteLength = 2000 // in letters, of the GM's note on a character
	BlowWords  = 50

	Dice     = 1000
	DieSides = 1000

	Years        = 100 // in one duration
	ClockYears   = 100_000
	CalendarYear = 1_000_000
	// Steps bounds the moments that one command may work through.
	Steps = 1_000_000

	// ForecastSteps bounds the moments that a forecast works through for one character and routine.
	ForecastSteps = 200_000
	// ForecastDiceSteps takes its place where dice are rolled, because the same future is then played several times.
	ForecastDiceSteps = 25_000
	RoutineParts      = 100
	// SearchSteps bounds the moments that a plan works through, and PlanNights the nights that a plan counts.
	SearchSteps = 20_000_000
	PlanNights  = 100
	NightHours  = 24 // of a night that is planned
	OddsRounds  = 1000
	// RecoveringParty bounds those whom recover plans for, RecoveryYears how far it looks, and RecoveryUses the actions in its plan.
	RecoveringParty = 30
	RecoveryYears   = 10
	RecoveryUses    = 50_000
	// OddsStates bounds the conditions that one fighter can be in, OddsBlows the blows
	// played to link them, and OddsSums the machine words added up in weighing them.
	OddsStates  = 150_000
	OddsBlows   = 30_000_000
	OddsSums    = 30_000_000_000
	SweepValues = 1000
	// SweepSteps bounds the moments that a sweep of compare works through.
	SweepSteps = 8_000_000
	// Compared bounds the rulesets side by side, and ComparedLines a scenario's lines times those rulesets.
	Compared      = 12
	ComparedLines = 50_000

	LineBytes     = 16 << 10
	NumberDigits  = 30
	FormulaLength = 500
	FormulaDepth  = 32
	// FormulaSize bounds the operations in a formula, with those of the named formulas that it reads.
	FormulaSize = 2000
	// TableCells bounds one table of a ruleset.
	TableCells = 5000

	RulesetBytes  = 256 << 10
	RulesetKeys   = 10_000
	RulesetTables = 200 // of each sort: rules, pools, stats, options, versions, decisions
	RulesetSteps  = 50  // in one list
	// These are in letters: of a name, label, alias, choice or topic; of a tell step; and of any other text.
	RulesetLabel = 200
	RulesetTell  = 1000
	RulesetProse = 10_000
	// ToldBytes bounds what all tell steps put into one entry of the log.
	ToldBytes = 512 << 10
	// TriggerDepth bounds a chain of triggers that set one another off.
	TriggerDepth = 16
	// TriggerEvents bounds the events that one may lead to, by all its chains.
	TriggerEvents = 1000
	TextLength    = 200 // in letters, of a stat that holds text
	RulesetLayers = 10  // files in one chain of extends

	Streams = 1000 // live pages and event streams on one server
	// WaitingQuestions bounds the slow questions that wait their turn on a server, for the GM and for all players.
	WaitingQuestions = 32
	StreamsPerLink   = 250
	Links            = 500 // that work at one time, in one campaign
	// UploadPauseSeconds bounds how long a request's body may stop coming. A slow one may take any time.
	UploadPauseSeconds = 60
	KeyBytes           = 255 // of an Idempotency-Key

	FileBytes = 8 << 20 // scenario files, spreadsheets and exported characters
	// UploadBytes bounds all the files of one request, and PlayerFileBytes the one that a player may send.
	UploadBytes     = 16 << 20
	PlayerFileBytes = 4 << 20
	// CharacterFileValues bounds the values in an exported character, and ImportedFiles the files of one import.
	CharacterFileValues = 400_000
	ImportedFiles       = 20
	// BackupBytes bounds a campaign that is uploaded. It goes to the disk, and is never held in memory.
	BackupBytes = 1 << 30

	SheetRows     = 5000 // that are not empty
	SheetColumns  = 1000
	SheetCells    = 200_000 // up to the last one filled in each row
	TitleRows     = 50      // above the headings
	Sheets        = 100
	WorkbookBytes = 16 << 20  // an .xlsx file, unpacked
	WorkbookTags  = 2_500_000 // XML tags in one of its parts: more than any program writes in so many bytes
)
