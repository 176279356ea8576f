package engine

import "github.com/recoup-rpg/recoup/internal/base/usererror"

// fail ends the action, and does not return. Nothing needs undoing, because an action works on copies.
// Each exported function that plays or opens a sheet turns it back into an error.
func fail(err error)  { usererror.Fail(err) }
func check(err error) { usererror.Check(err) }

func failf(code usererror.Code, format string, args ...any) {
	fail(usererror.New(code, format, args...))
}

func refuse(format string, args ...any) { fail(refusal(format, args...)) }

func refusal(format string, args ...any) error {
	return usererror.New(usererror.Refused, format, args...)
}

func must[T any](value T, err error) T { return usererror.Must(value, err) }

func try(play func()) (err error) {
	defer usererror.Catch(&err)
	play()
	return nil
}
