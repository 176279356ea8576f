package ruleset

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// Origin is what one file in a ruleset's lineage says of itself.
type Origin struct {
	// File is File.Name.
	File    string
	Builtin bool
	// ID tells the ruleset from all others, whatever it is called. It may be "".
	ID   string
	Name string
	// Game is what the rulesets that build on it are listed under, if that is not its name. Choice tells it from its like.
	Game, Choice string
	// GameSummary tells a newcomer what the game is.
	GameSummary string
	// Suggested are the settings, as OPTION=VALUE, with which the first page starts a campaign.
	Suggested []string
	Summary   string
	Source    string
	Link      string
	// Revision rises when the meaning of a file that keeps its name and version is corrected.
	Revision int64
	// Version is the one in play, or "" for a file with none.
	Version   string
	Versions  []Version
	Decisions []Decision
}

// Version is a draft or an edition. Each builds on the one before it.
type Version struct {
	ID           string `json:"id"`
	Name         string `json:"name,omitempty"`
	Date         string `json:"date,omitempty"`
	Summary      string `json:"summary,omitempty"`
	Source, Link string `json:"-"`
	// Choice marks an edition that tables play on purpose, though there are later ones.
	Choice string `json:"-"`
	// Draft marks one that was never published as an edition.
	Draft bool `json:"-"`
}

// IsDraft reports whether the version in play is a draft.
func (r *Ruleset) IsDraft() bool { return find(r.Lineage[0].Versions, r.Lineage[0].Version).Draft }

// GameSummary comes from the nearest file that has one.
func (r *Ruleset) GameSummary() string {
	return lists.Find(r.Lineage, func(origin Origin) bool { return origin.GameSummary != "" }).GameSummary
}

// Suggested comes from the nearest file that suggests anything.
func (r *Ruleset) Suggested() []Setting {
	nearest := lists.Find(r.Lineage, func(origin Origin) bool { return origin.Suggested != nil })
	return lists.Map(nearest.Suggested, func(written string) Setting {
		name, value, _ := strings.Cut(written, "=")
		return Setting{name, value}
	})
}

// BuildsOn reports whether a built-in file is the ruleset's own, or one that it extends.
func (r *Ruleset) BuildsOn(builtin string) bool {
	return slices.ContainsFunc(r.Lineage, func(origin Origin) bool { return origin.Builtin && origin.File == builtin })
}

// Newer gives the newest version if a table that plays another should hear of it, and else "".
func (o Origin) Newer(played string) string {
	version := find(o.Versions, played)
	if version.ID == "" || version.Choice != "" || version == o.Versions[len(o.Versions)-1] {
		return ""
	}
	return o.Versions[len(o.Versions)-1].ID
}

// IsLater reports whether a decision belongs to a later version than the one in play.
func (o Origin) IsLater(d Decision) bool {
	versions := IDs(o.Versions)
	return slices.Index(versions, d.Version) > slices.Index(versions, o.Version)
}

// Decision finds a decision, and the file that holds it. Both are zero if there is none.
func (r *Ruleset) Decision(id string) (Decision, Origin) {
	for _, origin := range r.Lineage {
		if decision := find(origin.Decisions, id); decision.ID != "" {
			return decision, origin
		}
	}
	return Decision{}, Origin{}
}

// Includes reports whether a decision was accepted into the version in play, or an earlier one.
func (r *Ruleset) Includes(id string) bool {
	decision, origin := r.Decision(id)
	return decision.Status == Accepted && decision.Version != "" && !origin.IsLater(decision)
}

func (d Decision) id() string { return d.ID }

type Status string

const (
	Proposed Status = "proposed"
	Accepted Status = "accepted"
	Rejected Status = "rejected"
)

var Statuses = []Status{Proposed, Accepted, Rejected}

// Decision is an entry in a ruleset's tracker.
type Decision struct {
	ID      string `json:"id"`
	Topic   string `json:"topic"`
	Status  Status `json:"status"`
	Date    string `json:"date,omitempty"`
	Summary string `json:"summary"`
	Reason  string `json:"reason,omitempty"`
	Link    string `json:"link,omitempty"`
	// Verdict is why it was accepted or rejected, and VerdictLink where.
	Verdict     string `json:"verdict,omitempty"`
	VerdictLink string `json:"verdict_link,omitempty"`
	// Version is where it landed or, if it did not, where it was discussed.
	Version string `json:"version,omitempty"`
	// HasChange means that it can be tried, as RULESET+ID.
	HasChange bool `json:"-"`
}

var date = regexp.MustCompile(`^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?$`)

func (t *table) date() string {
	text := t.text("date")
	if text != "" && !date.MatchString(text) {
		t.fault("date", "%q is not a date: write it like 2019, 2019-06 or 2019-06-21", text)
	}
	return text
}

func readOrigin(file File, top *table) Origin {
	origin := Origin{
		File: file.Name, Builtin: file.Builtin, Version: file.Version, ID: top.text("id"),
		Name: top.text("name"), Summary: top.text("summary"), Source: top.text("source"), Link: top.address("link"),
		Revision: top.whole("revision"), Game: top.text("game"), GameSummary: top.text("game_summary"), Suggested: top.words("suggest"),
	}
	origin.Versions = readEach(top.collection("version", slug), func(t *table) Version {
		t.allow(ruleKeys...)
		return Version{
			ID: t.key, Name: t.text("name"), Date: t.date(), Summary: t.text("summary"),
			Source: t.text("source"), Link: t.address("link"), Choice: t.text("choose_if"), Draft: t.flag("draft"),
		}
	})
	origin.Choice = cmp.Or(find(origin.Versions, file.Version).Choice, top.text("choose_if"))
	origin.Decisions = readEach(top.collection("decision", proposalName), func(t *table) Decision {
		t.require("topic", "status", "summary")
		t.spellings("overrides")
		change := t.section("change")
		if change != nil {
			change.allow(ruleKeys...)
			change.finish()
		}
		return Decision{
			ID: t.key, Topic: t.text("topic"), Status: oneOf(t, "status", Statuses), Date: t.date(),
			Summary: t.text("summary"), Reason: t.text("reason"), Link: t.address("link"), HasChange: change != nil,
			Version: oneOf(t, "version", IDs(origin.Versions)), Verdict: t.text("verdict"), VerdictLink: t.address("verdict_link"),
		}
	})
	return origin
}
