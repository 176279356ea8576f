package dispatch

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
)

type Invited struct{ campaign.Invited }

func (i Invited) Text() string {
	lines := []string{i.URL, "This link is " + Holder(i.Invitation) + "'s. It is shown only now, and works while recoup serve runs."}
	if strings.HasPrefix(i.URL, "http://127.") {
		lines = append(lines, terminal.Faint.Render("It opens on this computer only. For another device, "+
			"invite again while recoup serve --lan runs."))
	}
	return terminal.Lines(lines)
}

// Holder names whom an invitation is for.
func Holder(invitation campaign.Invitation) string {
	if invitation.GM {
		return "a GM"
	}
	if invitation.Screen {
		return "a screen"
	}
	return cmp.Or(invitation.Name, "a removed character")
}

type Invitations struct {
	Invitations []campaign.Invitation `json:"invitations"`
}

func (i Invitations) Text() string {
	if len(i.Invitations) == 0 {
		return "Nobody is invited yet: try invite WHO\n"
	}
	rows := [][]string{terminal.Heading("number", "for", "made")}
	for _, invitation := range i.Invitations {
		rows = append(rows, []string{fmt.Sprint(invitation.Number), Holder(invitation), invitation.Created})
	}
	return terminal.Lines(terminal.Columns(rows, 0))
}

// exactlyOne refuses a line that gives none, or several, of a name and these flags.
func exactlyOne(line command.Line, flags ...string) error {
	given, ways := len(line.Args), []string{"a name"}
	for _, flag := range flags {
		if ways = append(ways, "--"+flag); line.Has(flag) {
			given++
		}
	}
	if given != 1 {
		return line.Verb.Misused("%s", "give just one of "+phrase.Join(ways, "or"))
	}
	return nil
}

func (r Request) once() campaign.Once { return campaign.Once{Key: r.Key, Command: r.Line.String()} }

func invite(ctx context.Context, request Request) (Reply, error) {
	line := request.Line
	if err := exactlyOne(line, "gm", "screen", "list"); err != nil {
		return nil, err
	}
	c, err := request.Campaign()
	if err != nil {
		return nil, err
	}
	if line.Has("list") {
		return campaign.Get(ctx, c, func(r *campaign.Reading) (Reply, error) { return Invitations{r.Invitations()}, nil })
	}
	whom := campaign.Invitee{GM: line.Has("gm"), Screen: line.Has("screen"), Name: strings.Join(line.Args, " ")}
	invited, err := c.Invite(ctx, whom, request.once())
	return Invited{invited}, err
}

type Revoked struct {
	Revoked []campaign.Invitation `json:"revoked"`
}

func (r Revoked) Text() string {
	return terminal.Lines(lists.Map(r.Revoked, func(link campaign.Invitation) string {
		return fmt.Sprintf("Link %d, for %s, no longer works.", link.Number, Holder(link))
	}))
}

func revoke(ctx context.Context, request Request) (Reply, error) {
	if err := exactlyOne(request.Line, "number", "gm", "screen", "all"); err != nil {
		return nil, err
	}
	c, err := request.Campaign()
	if err != nil {
		return nil, err
	}
	ended, err := c.Revoke(ctx, request.once(), func(state *engine.State, all []campaign.Invitation) ([]campaign.Invitation, error) {
		meant, err := meantBy(request.Line, state, all)
		if err != nil {
			return nil, err
		}
		if all = lists.Filter(all, meant); len(all) == 0 {
			return nil, usererror.New(usererror.NotFound, "there is no such link to revoke: see invite --list")
		}
		return all, nil
	})
	return Revoked{ended}, err
}

func meantBy(line command.Line, state *engine.State, all []campaign.Invitation) (func(campaign.Invitation) bool, error) {
	if text, given := line.Flag("number"); given {
		number, err := exact.ParseWhole("--number", text, 1, math.MaxInt32)
		return func(i campaign.Invitation) bool { return i.Number == number }, err
	}
	if len(line.Args) == 0 {
		return func(i campaign.Invitation) bool {
			return line.Has("all") || i.GM && line.Has("gm") || i.Screen && line.Has("screen")
		}, nil
	}
	isToken := func(i campaign.Invitation) bool { return i.Hash == campaign.HashOf(line.Args[0]) }
	if slices.ContainsFunc(all, isToken) {
		return isToken, nil
	}
	who, err := command.NewCast(state.Characters).Who(line.Args[0])
	return func(i campaign.Invitation) bool { return slices.Contains(engine.IDs(who), i.Character) }, err
}
