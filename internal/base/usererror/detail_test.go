package usererror_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

func TestTheWordAtFaultSurvivesWrapping(t *testing.T) {
	unknown := usererror.Unknown("character", `Ar"ia`, []string{"Søl, Jr.", "Brann"})
	want := usererror.Detail{Word: `Ar"ia`, Meant: []string{"Søl, Jr.", "Brann"}}
	for _, err := range []error{
		unknown,
		usererror.Wrap(`nothing was imported from "party.csv": `, unknown, ""),
		usererror.New(usererror.Refused, "in %s: %v", usererror.Quote("night.scenario"), unknown),
	} {
		if diff := cmp.Diff(want, usererror.From(err).Detail); diff != "" {
			t.Errorf("%v:\n%s", err, diff)
		}
	}
}

func TestWrappedAdviceKeepsBothWordings(t *testing.T) {
	advice := &usererror.Advice{Code: usererror.Usage, Cause: "it has no sheets", Typed: "leave --sheet out", Plain: "name none"}
	err := usererror.Wrap("row 2: ", advice, " (see above)")
	got := []string{err.Error(), usererror.Plain(err), string(usererror.From(err).Code)}
	want := []string{"row 2: it has no sheets: leave --sheet out (see above)", "row 2: it has no sheets: name none (see above)", "usage"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
