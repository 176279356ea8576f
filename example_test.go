package recoup_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/recoup-rpg/recoup"
)

// play starts a campaign in memory and plays some lines on it.
func play(ruleset string, lines ...string) *recoup.Campaign {
	campaign, err := recoup.InMemory(context.Background(), ruleset)
	for _, line := range lines {
		if err == nil {
			_, err = campaign.Run(context.Background(), line)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
	return campaign
}

func Example() {
	ctx := context.Background()
	campaign, err := recoup.InMemory(ctx, "rmu@draft-3", "power_level=legendary")
	if err != nil {
		log.Fatal(err)
	}
	defer campaign.Close()

	for _, line := range []string{"add Aria hits=42 pp=30", "spend Aria 25", "sleep 2h"} {
		result, err := campaign.Run(ctx, line)
		if err != nil {
			log.Fatal(err)
		}
		for _, pool := range result.Changes[0].Pools {
			fmt.Println(line, "|", pool.Pool, pool.From, "->", pool.To, "|", pool.Causes[0].Text)
		}
	}
	// Output:
	// add Aria hits=42 pp=30 | hits 0 -> 42 | starts with
	// add Aria hits=42 pp=30 | pp 0 -> 30 | starts with
	// spend Aria 25 | pp 30 -> 5 | spent
	// sleep 2h | pp 5 -> 11 | 20% of 30 per 2 h asleep
}

func ExampleOpen() {
	ctx := context.Background()
	folder, err := os.MkdirTemp("", "recoup")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "thursday.recoup")

	created, err := recoup.Create(ctx, path, "dicemob", "--start=20:00")
	if err != nil {
		log.Fatal(err)
	}
	defer created.Close()
	if _, err := created.Run(ctx, "add "+recoup.Quote("Bryn the Bold")+" size=medium"); err != nil {
		log.Fatal(err)
	}

	opened, err := recoup.Open(ctx, path)
	if err != nil {
		log.Fatal(err)
	}
	defer opened.Close()
	status, err := opened.Status(ctx)
	if err != nil {
		log.Fatal(err)
	}
	bryn := status.Characters[0]
	fmt.Println(status.Clock.Time, bryn.Name, bryn.State, bryn.Pools["hits"].Current)
	// Output: 20:00:00 Bryn the Bold ok 20
}

func ExampleCampaign_Forecast() {
	campaign := play("rm2", "add Mira hits=20 pp=0/12")
	defer campaign.Close()

	forecasts, err := campaign.Forecast(context.Background(), "Mira")
	if err != nil {
		log.Fatal(err)
	}
	for _, outlook := range forecasts[0].Outlooks {
		for _, pool := range outlook.Pools {
			if pool.Pool == "pp" {
				fmt.Println(outlook.Way, pool.Full.Outcome, pool.Full.In)
			}
		}
	}
	// Output:
	// as_now happens 86400
	// resting happens 86400
	// asleep happens 28800
}

func ExampleCampaign_ForecastWith() {
	campaign := play("rm2", "add Mira hits=20", "injure Mira rib 10 --days 3")
	defer campaign.Close()

	options := recoup.ForecastOptions{Journey: true, Routine: "sleep 12h, rest 12h", Nights: true}
	forecasts, err := campaign.ForecastWith(context.Background(), options, "Mira")
	if err != nil {
		log.Fatal(err)
	}
	for _, outlook := range forecasts[0].Outlooks[3:] {
		injury := outlook.Penalties[0]
		fmt.Println(outlook.Way, injury.Kind, injury.Name, injury.Value, injury.Lifts.In/3600)
	}
	// Output:
	// routine injury rib -10 72
	// journey injury rib -10 72
}

func ExampleCampaign_Rules() {
	campaign := play("rmu@core", "option power_level=epic")
	defer campaign.Close()

	rules, err := campaign.Rules(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules.ID, rules.Options, rules.Reference != "")
	// Output: rmu@core [{power_level epic} {reroll_initiative off}] true
}

func ExampleRulesets() {
	fmt.Println(recoup.Rulesets()[:4])
	// Output: [rm2 rm2-companion rmss rmss-book]
}

func ExampleError() {
	campaign := play("rm2", "add Mira hits=20 pp=12")
	defer campaign.Close()

	_, err := campaign.Run(context.Background(), "spend Mira 13")
	if refused, ok := errors.AsType[*recoup.Error](err); ok {
		fmt.Println(refused.Code)
	}
	// Output: refused
}

func ExampleCampaign_Status_fight() {
	campaign := play("rm2", "add Mira hits=20", "add Orc hits=30 --monster", "initiative Mira 9",
		"initiative Orc 12", "damage Mira 3 --stun 2")
	defer campaign.Close()

	status, err := campaign.Status(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	mira := status.Characters[0]
	fmt.Println(status.Fight.Round, status.Fight.Order[0].Name, mira.Under[0].Text, mira.ActionPenalty)
	// Output: 1 Orc stunned for 2 rounds (-50) -50
}

func ExampleCampaign_Prepared() {
	campaign := play("rm2", "add Orc hits=30 --monster", "bestiary save Orc", "encounter save ford Orc:3", "remedy redleaf heal=2d6")
	defer campaign.Close()

	prepared, err := campaign.Prepared(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(prepared.Foes[0].Name, prepared.Encounters[0].Foes, prepared.Remedies[0].Name)
	// Output: Orc [{Orc 3}] redleaf
}

func ExampleCampaign_Foes() {
	campaign := play("5e@2024")
	defer campaign.Close()

	foes, err := campaign.Foes(context.Background(), "dire", "type=beast", "challenge=1-2")
	if err != nil {
		log.Fatal(err)
	}
	bite := foes[0].StatBlock.Sections[1].Entries[0]
	fmt.Println(foes[0].Name, bite.Name, bite.Blow)
	// Output: Dire Wolf Bite 1d10+3 piercing
}

func ExampleCampaign_Fit() {
	ctx := context.Background()
	campaign := play("rm2", "add Lexxa hits=20 pp=10 co_stat=60", "add Brann hits=10/300 co_stat=90",
		"remedy knit heal=10 cost=1", "give Lexxa knit")
	defer campaign.Close()

	ways, err := campaign.Fit(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, fit := range ways {
		if fit.Way == "resting" || fit.Way == "with_healing" {
			fmt.Println(fit.Way, fit.When.In/3600, "hours")
		}
	}
	plan, err := campaign.Run(ctx, "recover --dry-run")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Commands[0])
	// Output:
	// resting 290 hours
	// with_healing 70 hours
	// use Lexxa knit --on Brann
}
