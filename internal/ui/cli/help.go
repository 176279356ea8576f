package cli

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const introduction = `Recoup tracks hit points and power points at the table, and says exactly what came back and why.

  recoup serve                   open the table in a browser
  recoup new rm2                 or start a campaign here,
  recoup add Aria hits=42 pp=30  add someone,
  recoup damage Aria 12          hurt them,
  recoup sleep 8h                and let them sleep.`

func (t *program) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{Use: "recoup", Long: introduction, SilenceErrors: true, SilenceUsage: true}
	root.SetOut(t.out)
	root.SetErr(t.err)
	root.PersistentFlags().StringP("file", "f", "", "the campaign's file (else $RECOUP_FILE, else "+defaultFile+")")
	for _, group := range command.Groups {
		root.AddGroup(&cobra.Group{ID: group.Title, Title: group.Title + ":"})
		for _, verb := range group.Verbs {
			root.AddCommand(t.verbCommand(verb, group.Title))
		}
	}
	return root
}

func (t *program) verbCommand(verb *command.Verb, group string) *cobra.Command {
	cmd := &cobra.Command{
		Use: verb.Usage(), Aliases: verb.Aliases, GroupID: group, Short: verb.Summary,
		Long: strings.TrimSpace(verb.Summary + ". " + verb.Details), Example: "  recoup " + verb.Example,
		DisableFlagParsing: true, DisableFlagsInUseLine: true,
		// Cobra lists only what can run, but dispatch has played any verb before it gets here.
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		ValidArgsFunction: func(cmd *cobra.Command, args []string, partial string) ([]string, cobra.ShellCompDirective) {
			return t.complete(cmd.Context(), append([]string{verb.Name}, args...), partial)
		},
	}
	for _, flag := range verb.AllFlags() {
		if flag.Value == "" {
			cmd.Flags().Bool(flag.Name, false, flag.Summary)
		} else {
			// Cobra shows the word in back quotes as the flag's value.
			cmd.Flags().String(flag.Name, "", fmt.Sprintf("`%s`: %s", flag.Value, flag.Summary))
		}
	}
	return cmd
}

func (t *program) complete(ctx context.Context, before []string, partial string) ([]string, cobra.ShellCompDirective) {
	// Cobra offers the flags itself.
	if strings.HasPrefix(partial, "-") {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var state *engine.State
	if c, err := t.campaign(ctx); err == nil {
		state, _ = c.StateWithBestiary(ctx)
	}
	completion := command.Complete(state, before, partial)
	directive := cobra.ShellCompDirectiveNoFileComp
	if last := before[len(before)-1]; completion.Files || last == "-f" || last == "--file" {
		directive = cobra.ShellCompDirectiveDefault
	}
	if slices.ContainsFunc(completion.Words, func(word string) bool { return strings.HasSuffix(word, "=") }) {
		directive |= cobra.ShellCompDirectiveNoSpace
	}
	return completion.Words, directive
}

type version struct {
	Version        string `json:"version"`
	CampaignFormat int    `json:"campaign_format"`
	RulesetFormat  int    `json:"ruleset_format"`
	Go             string `json:"go"`
}

// thisVersion takes the version that the Go toolchain recorded, from the module or from git.
func thisVersion() version {
	v := version{"(devel)", campaign.Format, ruleset.Format, runtime.Version()}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		v.Version = build.Main.Version
	}
	return v
}

func (v version) Text() string {
	return fmt.Sprintf("recoup %s (campaign format %d, ruleset format %d, %s)\n", v.Version, v.CampaignFormat, v.RulesetFormat, v.Go)
}
