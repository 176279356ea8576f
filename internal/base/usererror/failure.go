package usererror

// Where the first refusal ends a piece of work and nothing needs undoing, the work unwinds with a panic of this type, as
// text/template and encoding/gob do. A package that uses it defers Catch in each exported function, so callers see only errors.
type failure struct{ err error }

// Fail ends the work. It does not return.
func Fail(err error) { panic(failure{err}) }

// Check fails if there is an error.
func Check(err error) {
	if err != nil {
		Fail(err)
	}
}

// Catch is deferred, and gives a failure back as an error. Any other panic is a bug, and goes on.
func Catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		*err = caught.err
	default:
		panic(caught)
	}
}

// Must is Check for a call that also gives a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}
