package ruletext

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Reference is what a ruleset says, under its chosen options.
type Reference struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Summary string `json:"summary,omitempty"`
	// Base is the built-in ruleset beneath house rules or a proposal, and Differences is how they differ from it.
	Base        string       `json:"base,omitempty"`
	BaseName    string       `json:"-"`
	Differences []Difference `json:"differences,omitempty"`
	Sections    []Section    `json:"sections"`
	Options     []Option     `json:"options"`
	// Example is nil if no ordinary character can play these rules, or they take too long to play.
	Example *Example `json:"example,omitempty"`
	Sources []Source `json:"sources"`
}

// Footnote goes at the end of a reference.
func (Reference) Footnote() string {
	return `"Assumed" marks what fills a gap in the source. A house rule can change it.`
}

type Section struct {
	Title      string      `json:"title"`
	Statements []Statement `json:"statements"`
	// Minor marks a pool that has no recovery rule of its own. A game may have scores of those.
	Minor bool `json:"-"`
}

// MinorPools gives the sections that a page lists together, after the others.
func (r Reference) MinorPools() []Section {
	return lists.Filter(r.Sections, func(s Section) bool { return s.Minor })
}

type Statement struct {
	Text string `json:"text"`
	// Rule is the id by which a house rule can change a recovery rule.
	Rule string `json:"rule,omitempty"`
	Remark
	// Source counts from 1 in the reference's sources; 0 is none.
	Source int `json:"source,omitempty"`
	// Table is to be printed after the text, or is nil.
	Table *Grid `json:"table,omitempty"`
}

type Remark struct {
	Why        string `json:"why,omitempty"`
	Assumed    bool   `json:"assumed,omitempty"`
	Assumption string `json:"assumption,omitempty"`
}

// Mark reads "Assumed.", "Assumed: the floor of 1." or nothing.
func (r Remark) Mark() string {
	return cmp.Or(maybe("Assumed: %s", r.Assumption), onlyIf(r.Assumed, "Assumed."))
}

type Option struct {
	ruleset.Setting
	Label   string `json:"label"`
	Default string `json:"default"`
	// Allowed reads "on or off".
	Allowed string `json:"allowed"`
	Remark
}

type Source struct {
	Text string `json:"text"`
	Link string `json:"link,omitempty"`
}

func NewReference(book *ruleset.Book, audience Audience) Reference {
	v := writerFor(book, audience)
	r := Reference{ID: book.ID, Name: book.Name, Summary: book.Summary, Options: Options(book), Sources: []Source{}}
	r.Example = newExample(book)
	if base := baseOf(book); base != nil {
		r.Base, r.BaseName, r.Differences = base.ID, base.Name, Differences(base, book, audience)
	}
	facts := v.facts()
	for _, pool := range inPlay(v, book.Pools) {
		if statements := append(r.recovery(v, pool), r.stating(facts, pool.ID)...); len(statements) > 0 {
			minor := !slices.ContainsFunc(statements, func(s Statement) bool { return s.Rule != "" })
			r.Sections = append(r.Sections, Section{pool.Label, statements, minor})
		}
	}
	for _, title := range []string{restsSection, harmSection, actionsSection, triggersSection, monstersSection, timeSection,
		formulasSection} {
		r.add(title, r.stating(facts, title))
	}
	r.add(tablesSection, r.tables(book))
	var stats []Statement
	for _, stat := range inPlay(v, book.Stats) {
		if book.Uses(stat.ID) {
			stats = append(stats, Statement{Text: labelled(stat.Naming) + ": " + v.allowed(stat) + ".", Remark: remarkOf(stat.Note)})
		}
	}
	r.add("Stats", stats)
	r.add(conditionsSection, r.stating(facts, conditionsSection))
	r.add("At the table", labelStatements(book))
	return r
}

// labelled adds the id that a GM types, unless the label is just that.
func labelled(naming ruleset.Naming) string {
	return phrase.Capital(naming.Label) + onlyIf(naming.Label != naming.ID, " ("+naming.ID+")")
}

func (r *Reference) add(title string, statements []Statement) {
	if len(statements) > 0 {
		r.Sections = append(r.Sections, Section{Title: title, Statements: statements})
	}
}

func (r *Reference) recovery(v writer, pool *ruleset.Pool) (statements []Statement) {
	for _, rule := range v.running(pool.ID) {
		statements = append(statements, Statement{v.sentence(rule), rule.ID, remarkOf(rule.Note), r.cite(rule.Note), nil})
	}
	// What a rest brings is told with the rest.
	healed := slices.ContainsFunc(v.UnaskedSteps(), func(step *ruleset.Step) bool { return slices.Contains(step.Pools, pool.ID) })
	if len(statements) == 0 && !healed {
		return []Statement{{Text: "Nothing comes back by itself."}}
	}
	return statements
}

func (r *Reference) stating(facts []fact, section string) (statements []Statement) {
	for _, fact := range facts {
		if fact.section == section {
			statements = append(statements, Statement{fact.lead + fact.value + ".", "", remarkOf(fact.Note), r.cite(fact.Note), nil})
		}
	}
	return statements
}

// cite gives no source for what is wholly assumed: the source does not say it.
func (r *Reference) cite(note ruleset.Note) int {
	source := Source{cmp.Or(note.Source, note.Link), note.Link}
	if source.Text == "" || (note.Assumed && note.Assumption == "") {
		return 0
	}
	if !slices.Contains(r.Sources, source) {
		r.Sources = append(r.Sources, source)
	}
	return slices.Index(r.Sources, source) + 1
}

func remarkOf(note ruleset.Note) Remark { return Remark{note.Why, note.Assumed, note.Assumption} }

func Options(book *ruleset.Book) []Option {
	options := make([]Option, len(book.Options))
	for i, option := range book.Options {
		options[i] = Option{book.Settings[i], option.Label, option.Default, Allowed(option.Field), remarkOf(option.Note)}
	}
	return options
}

// baseOf gives the published rules that a table has changed, under the table's options, or nil.
func baseOf(book *ruleset.Book) *ruleset.Book {
	first := slices.IndexFunc(book.Text, func(file ruleset.File) bool { return file.Builtin })
	if first < 0 || (first == 0 && len(book.Text[0].Proposals) == 0) {
		return nil
	}
	text := slices.Clone(book.Text[first:])
	text[0].Proposals = nil
	base, err := text.Open(nil)
	if err != nil {
		return nil
	}
	if chosen, err := base.Inherit(book, nil); err == nil {
		return chosen
	}
	return base
}

var blowWords = map[ruleset.BlowPart]string{
	ruleset.BlowType: "a damage type", ruleset.BlowBleeding: "bleeding", ruleset.BlowStun: "stun", ruleset.BlowInjury: "an injury",
	ruleset.BlowPenalty: "a temporary penalty", ruleset.BlowCondition: "conditions",
}

// labelStatements says what the table shows and offers under these rules.
func labelStatements(book *ruleset.Book) []Statement {
	figures := lists.NonZero(lists.Map(book.Stats, func(stat *ruleset.Stat) string { return stat.BesideName })...)
	parts := lists.Map(book.Labels.Blow, func(part ruleset.BlowPart) string { return blowWords[part] })
	letters := lists.Map(book.Letters,
		func(letter ruleset.Letter) string { return letter.ID + " stands for " + spaced.Replace(letter.Means) })
	buttons := lists.Map(book.Buttons(), func(button ruleset.Naming) string { return button.Label })
	return lists.Map(lists.NonZero(
		"Damage comes off "+book.LabelOf(book.Damage.Pool)+onlyIf(book.Labels.ShowTaken, ", with the damage taken shown beside"),
		maybe("A character's name is shown with %s", phrase.Join(figures, "and")),
		"A blow can carry "+cmp.Or(phrase.Join(parts, "and"), "only its damage"),
		onlyIf(book.Labels.Carries(ruleset.BlowBleeding), maybe("In a blow, %s", phrase.Join(letters, "and"))),
		maybe("A blow can be %s", phrase.Join(ruleset.IDs(book.Qualities), "or")),
		maybe("The usual ways to pass time are %s", phrase.Join(buttons, "and")),
	), func(text string) Statement { return Statement{Text: text + "."} })
}
