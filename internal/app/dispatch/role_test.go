package dispatch_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

func TestARequestWithNoRoleMayUseNoVerb(t *testing.T) {
	for _, verb := range command.Verbs() {
		line, err := command.Parse(verb.Example)
		if err != nil {
			t.Fatal(err)
		}
		_, err = dispatch.Run(t.Context(), dispatch.Request{Line: line, Campaign: func() (*campaign.Campaign, error) {
			t.Fatalf("%s reached the campaign", verb.Name)
			return nil, nil
		}})
		if err == nil || usererror.From(err).Code != usererror.Unauthorized {
			t.Errorf("%s gave %v", verb.Name, err)
		}
	}
}
