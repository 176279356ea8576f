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
func (v *Request) stamp() string {
	stamp, _ := read(v, func(r Moment) (string, error) { return r.stampFor(v.Role) })
	return stamp
}

// hasPlayed reports whether the log holds this request's command already.
func (v *Request) hasPlayed() (bool, error) {
	return read(v, func(r Moment) (bool, error) { return r.HasPlayed(v.Player, v.Header.Get("Idempotency-Key")) })
}
