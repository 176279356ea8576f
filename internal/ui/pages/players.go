package pages

import (
	"fmt"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

type players struct {
	Open, Host bool
	Addresses  []string
	// Public is the proxy's address, if there is one.
	Public string
	Party  []invitee
	// Others are GMs' and screens' links, and those of characters who have left.
	Others []campaign.Invitation
}

type invitee struct {
	view.Member
	Links int64
}

func showPlayers(v *Request) (any, error) {
	shown := players{Open: v.Server.IsOpen(), Host: v.Host, Addresses: v.Server.Reachable()}
	if address := v.Server.LinkAddress(); strings.HasPrefix(address, "https://") {
		shown.Public = address
	}
	return read(v, func(r Moment) (any, error) {
		links := map[string]int64{}
		for _, invitation := range r.Invitations() {
			if links[string(invitation.Character)]++; invitation.Name == "" {
				shown.Others = append(shown.Others, invitation)
			}
		}
		for _, c := range r.Table().Party() {
			shown.Party = append(shown.Party, invitee{c, links[string(c.ID)]})
		}
		return shown, nil
	})
}

func closeTable(v *Request) (any, error) {
	v.Server.Stop()
	return nil, nil
}

func (v *Request) letPhonesIn(open bool) error {
	if !open && !v.Host {
		return usererror.New(usererror.Forbidden, "that could shut you out too: do it on the computer that runs Recoup")
	}
	c, err := v.Campaign()
	if err != nil {
		return err
	}
	if err := v.Server.SetOpen(open); err != nil {
		return err
	}
	return c.SetServed(v.Context(), v.Server.LinkAddress())
}

func switchPhones(v *Request) (any, error) {
	if err := v.letPhonesIn(v.FormValue("open") == "yes"); err != nil {
		return nil, err
	}
	return showPlayers(v)
}

type invitation struct {
	campaign.Invited
	Open bool
	// Codes has one for each address that a phone might reach, the likeliest first.
	Codes []code
}

// code is a link as a QR code: an SVG path on a square of Size.
type code struct {
	Link, Path string
	Size       int
}

func showInvitation(v *Request, table view.Table) (any, error) {
	c, err := v.Campaign()
	if err == nil && v.FormValue("open") == "yes" {
		err = v.letPhonesIn(true)
	}
	if err != nil {
		return nil, err
	}
	shown := invitation{Open: v.Server.IsOpen()}
	if shown.Invited, err = v.invited(c, table); err != nil {
		return nil, err
	}
	shown.URL = campaign.Link(v.Server.LinkAddress(), shown.Token)
	for _, address := range v.Server.Reachable() {
		drawn, err := codeOf(campaign.Link(address, shown.Token))
		if err != nil {
			return nil, err
		}
		shown.Codes = append(shown.Codes, drawn)
	}
	return shown, nil
}

// invited makes the link that was asked for, or finds the one that the dialog has already made.
func (v *Request) invited(c *campaign.Campaign, table view.Table) (campaign.Invited, error) {
	if token := v.FormValue("token"); token != "" {
		found, err := v.invitations(func(i campaign.Invitation) bool { return i.Hash == campaign.HashOf(token) })
		if err != nil {
			return campaign.Invited{}, err
		}
		return campaign.Invited{Invitation: found[0], Token: token}, nil
	}
	if whom := (campaign.Invitee{Screen: v.FormValue("screen") == "yes", GM: v.FormValue("gm") == "yes"}); whom.Screen || whom.GM {
		return c.Invite(v.Context(), whom, campaign.Once{})
	}
	who, err := table.Find(v.FormValue("id"))
	if err != nil {
		return campaign.Invited{}, err
	}
	return c.Invite(v.Context(), campaign.Invitee{Name: who.ID.Ref()}, campaign.Once{})
}

// invitations gives at least one, or an error.
func (v *Request) invitations(wanted func(campaign.Invitation) bool) (found []campaign.Invitation, err error) {
	found, err = read(v, func(r Moment) ([]campaign.Invitation, error) { return r.Invitations(), nil })
	if found = lists.Filter(found, wanted); err == nil && len(found) == 0 {
		err = usererror.New(usererror.NotFound, "that link has been revoked already")
	}
	return found, err
}

// revocation is the first of the links that the GM is asked about.
type revocation struct {
	campaign.Invitation
	Links int64
}

func showRevocation(v *Request) (any, error) {
	found, err := v.invitations(func(i campaign.Invitation) bool {
		return fmt.Sprint(i.Number) == v.FormValue("number") || i.Name != "" && string(i.Character) == v.FormValue("id")
	})
	if err != nil {
		return nil, err
	}
	return revocation{found[0], int64(len(found))}, nil
}

func codeOf(link string) (code, error) {
	symbol, err := qrcode.New(link, qrcode.Medium)
	if err != nil {
		return code{}, err
	}
	var path strings.Builder
	rows := symbol.Bitmap()
	for y, row := range rows {
		for x, dark := range row {
			if dark {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x, y)
			}
		}
	}
	return code{link, path.String(), len(rows)}, nil
}
