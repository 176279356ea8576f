// Package lists has the few operations on slices that package slices lacks. None of them changes its argument.
package lists

import "slices"

// Map never gives nil, so that JSON shows an empty list as [].
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Strings gives named strings as plain ones.
func Strings[T ~string](words []T) []string {
	return Map(words, func(word T) string { return string(word) })
}

func Filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Find gives the first item that matches, or the zero value.
func Find[T any](items []T, matches func(T) bool) (found T) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i]
	}
	return found
}

// NonZero leaves out the empty strings or nil pointers.
func NonZero[T comparable](items ...T) []T {
	var zero T
	return Without(items, zero)
}

func Without[T comparable](items []T, unwanted ...T) []T {
	return Filter(items, func(item T) bool { return !slices.Contains(unwanted, item) })
}

// Union adds to a list what only a second has.
func Union[T comparable](first, second []T) []T {
	return slices.Concat(first, Without(second, first...))
}
