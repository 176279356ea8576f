package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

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
