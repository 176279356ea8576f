package pages

import "github.com/recoup-rpg/recoup/internal/app/campaign"

// stampFor changes when the game moves on. For the GM that is any command. For a player it is a change to the clock, the turn, the
// rules or their own character, so that it gives no secret away. A page notes it with each tap, in case the tap is sent much later.
func (r Moment) stampFor(role campaign.Role) (string, error) {
	if role.IsGM() {
		return r.Position(), nil
	}
	seat, err := r.Seat(role.Player)
	if err != nil {
		return "", err
	}
	players, err := r.players()
	if err != nil {
		return "", err
	}
	known, err := seat.Fingerprint(players.For(role.Player).Fight)
	return markOf(string(known)), err
}

// stamp is "" if the campaign cannot be read.
func (v *Request) stamp() (stamp string) {
	_ = v.Read(func(r *campaign.Reading) (err error) {
		stamp, err = MomentOf(r, true).stampFor(v.Role)
		return err
	})
	return stamp
}

// hasPlayed reports whether the log holds this request's command already.
func (v *Request) hasPlayed() (played bool, err error) {
	err = v.Read(func(r *campaign.Reading) (err error) {
		played, err = r.HasPlayed(v.Player, v.Header.Get("Idempotency-Key"))
		return err
	})
	return played, err
}
