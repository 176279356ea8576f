package engine

import "github.com/recoup-rpg/recoup/internal/base/usererror"

// The first refusal or fault ends an action, and nothing needs undoing, because an action works on copies. So, like text/template
// and encoding/gob, the engine unwinds with a panic of its own type and does not pass an error up through every rule.
// That panic never leaves the package: each exported function that plays or opens a sheet turns it back into an error.
type failure struct{ err error }

// fail ends the action. It does not return.
func fail(err error) { panic(failure{err}) }

func failf(code usererror.Code, format string, args ...any) {
	fail(usererror.New(code, format, args...))
}

func refuse(format string, args ...any) { fail(refusal(format, args...)) }

func refusal(format string, args ...any) error {
	return usererror.New(usererror.Refused, format, args...)
}

func check(err error) {
	if err != nil {
		fail(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// catch is deferred, and gives a failure back as an error. Any other panic is a bug, and goes on.
func catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		*err = caught.err
	default:
		panic(caught)
	}
}

func try(play func()) (err error) {
	defer catch(&err)
	play()
	return nil
}
