package view_test

import (
	"reflect"
	"testing"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// reachable gives every type that a template could get from a root, by exported fields and methods, with a way to each.
func reachable(root reflect.Type) map[reflect.Type]string {
	paths := map[reflect.Type]string{}
	var visit func(reflect.Type, string)
	visit = func(of reflect.Type, path string) {
		if paths[of] != "" {
			return
		}
		paths[of] = path
		switch of.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			visit(of.Elem(), path)
		case reflect.Struct:
			for _, field := range reflect.VisibleFields(of) {
				if field.IsExported() {
					visit(field.Type, path+"."+field.Name)
				}
			}
		}
		for method := range reflect.PointerTo(of).Methods() {
			for result := range method.Type.Outs() {
				visit(result, path+"."+method.Name+"()")
			}
		}
	}
	visit(root, root.Name())
	return paths
}

// The linter sees only Go code, and a template needs no import to read a field.
func TestNoViewLeadsBackToTheState(t *testing.T) {
	for _, root := range []reflect.Type{reflect.TypeFor[view.Table](), reflect.TypeFor[view.Seat]()} {
		paths := reachable(root)
		if paths[reflect.TypeFor[view.Gauge]()] == "" {
			t.Errorf("the search from %s did not get as far as a card's gauges", root)
		}
		for _, state := range []reflect.Type{reflect.TypeFor[engine.State](), reflect.TypeFor[engine.Character]()} {
			if path := paths[state]; path != "" {
				t.Errorf("%s gives an %s", path, state)
			}
		}
	}
}
