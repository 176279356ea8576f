// Package cli is the terminal tool: arguments in, text or JSON out.
package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const (
	defaultFile = "campaign.recoup"
	// grace is how long a command has to stop by itself after Ctrl+C.
	grace = 3 * time.Second
	// here is the folder that the user's file names start from.
	here = files.Folder("")
)

// Exit statuses.
const (
	exitDone    = 0
	exitRefused = 1
	exitUsage   = 2
	// exitUnprinted is not exitRefused, since a script must not give the command again.
	exitUnprinted = 3
)

// program is one run of the program.
type program struct {
	out, err io.Writer
	file     string
	json     bool
	opened   *campaign.Campaign
	// clicked is true of a run that a double click started.
	clicked bool
	// saves is true of a command that has changed a file by the time it prints its answer.
	saves bool
	// waitForEnd lets the command take longer than grace to stop.
	waitForEnd func() bool
}

// Main runs the program on the process's arguments, and gives its exit status.
func Main() int {
	delayFirstCollection()
	ctx, stop := untilStopped()
	defer stop()
	t := &program{out: styled(os.Stdout), err: styled(os.Stderr)}
	// Not all work can be interrupted, but a transaction is whole or absent, so leaving is always safe.
	t.waitForEnd = context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		os.Exit(exitRefused)
	})
	defer t.waitForEnd()
	args, err := t.arguments()
	if err == nil {
		args, err = t.takeGlobalFlags(args)
	}
	if err == nil {
		err = t.dispatch(ctx, args)
	}
	if t.opened != nil {
		err = errors.Join(err, t.opened.Close())
	}
	if err == nil {
		return exitDone
	}
	unprinted, lost := errors.AsType[unprintedError](err)
	// Whoever closed the pipe, as head does, has read enough.
	if lost && !unprinted.saved && errors.Is(err, syscall.EPIPE) {
		return exitRefused
	}
	refused := usererror.From(err)
	t.printError(refused)
	if unprinted.saved {
		return exitUnprinted
	}
	if t.clicked {
		t.keepInSight(refused)
	}
	if refused.Code == usererror.Usage || refused.Code == usererror.UnknownCommand {
		return exitUsage
	}
	return exitRefused
}

// takeGlobalFlags removes --file, and moves flags that stand before the verb to after it.
// The grammar parses all others, since cobra would take "-5" for a flag.
func (t *program) takeGlobalFlags(args []string) ([]string, error) {
	t.file, t.json = cmp.Or(os.Getenv("RECOUP_FILE"), defaultFile), slices.Contains(args, "--json")
	completing := len(args) > 0 && strings.HasPrefix(args[0], "__complete")
	var rest, early []string
	for i := 0; i < len(args); i++ {
		name, value, joined := strings.Cut(args[i], "=")
		switch isFile := name == "-f" || name == "--file"; {
		case completing && i >= len(args)-2:
			rest = append(rest, args[i])
		case isFile && !joined && i+1 < len(args):
			i++
			t.file = args[i]
		case isFile:
			t.file = value
		case len(rest) == 0 && (args[i] == "--json" || args[i] == "--dry-run"):
			early = append(early, args[i])
		default:
			rest = append(rest, args[i])
		}
	}
	if t.file == "" {
		return nil, usererror.New(usererror.Usage, "--file needs a campaign's file: write --file %s", defaultFile)
	}
	return append(rest, early...), nil
}

func (t *program) campaign(ctx context.Context) (c *campaign.Campaign, err error) {
	if t.opened == nil {
		t.opened, err = campaign.Open(ctx, t.file)
	}
	return t.opened, err
}

func (t *program) state(ctx context.Context) (*engine.State, error) {
	c, err := t.campaign(ctx)
	if err != nil {
		return nil, err
	}
	return c.State(ctx)
}

// untilStopped gives a context that ends at Ctrl+C, at a request to stop, or when the terminal is closed.
// A second Ctrl+C kills the program.
func untilStopped() (context.Context, context.CancelFunc) {
	// Otherwise a closed pipe kills the program before it can say that a command was saved.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	// nohup has asked for the program to outlive its terminal.
	if signal.Ignored(syscall.SIGHUP) {
		return ctx, stop
	}
	// A closing terminal often sends this twice, so it stays caught.
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}

// delayFirstCollection lets the heap reach 16 MB, not 4, before garbage is first collected. Most commands are over by then.
func delayFirstCollection() {
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
