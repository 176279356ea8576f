package recovery

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// fewSteps is as many as are each tried without. Of more, only the smallest for each need are, which keeps the work linear.
const fewSteps = 40

// prune drops the steps without which the party is fit no later.
func (r *run) prune() *run {
	if len(r.steps) > fewSteps {
		r = r.pruneSmallest()
	}
	for dropped := len(r.steps) <= fewSteps; dropped; {
		dropped = false
		for _, doses := range []bool{true, false} {
			for i := len(r.steps) - 1; i >= 0; i-- {
				if r.steps[i].dose != doses {
					continue
				}
				if without := r.without([]int{i}); without != nil {
					r, dropped = without, true
				}
			}
		}
	}
	return r
}

// pruneSmallest drops more and more at once while that works, since a need that can spare one use can often spare many.
func (r *run) pruneSmallest() *run {
	type kind struct {
		need
		dose bool
	}
	var kinds []kind
	for _, s := range r.steps {
		if k := (kind{s.need, s.dose}); !slices.Contains(kinds, k) {
			kinds = append(kinds, k)
		}
	}
	for _, doses := range []bool{true, false} {
		for _, k := range lists.Filter(kinds, func(k kind) bool { return k.dose == doses }) {
			for count := 1; count > 0; {
				var places []int
				for i, s := range slices.Backward(r.steps) {
					if (kind{s.need, s.dose}) == k {
						places = append(places, i)
					}
				}
				slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(r.steps[a].helps, r.steps[b].helps) })
				if without := r.without(places[:min(count, len(places))]); without != nil {
					r, count = without, 2*count
				} else {
					count /= 2
				}
			}
		}
	}
	return r
}

// without gives the run less some steps, or nil if that would be worse, or cannot be played.
func (r *run) without(places []int) (shorter *run) {
	if len(places) == 0 {
		return nil
	}
	places = slices.Sorted(slices.Values(places))
	from := r.steps[places[0]]
	// The moment before may be the start of a longer stretch now, and is played again so that the time is cut as the plan will cut it.
	if from.first > 0 {
		from = r.steps[from.first-1]
	} else {
		from = step{}
	}
	var steps []step
	for i := from.first; i < len(r.steps); i++ {
		if _, dropped := slices.BinarySearch(places, i); !dropped {
			steps = append(steps, r.steps[i])
		}
	}
	if refused(func() { shorter = r.from(from, style{}).replay(steps) }) || shorter.compare(r) > 0 {
		return nil
	}
	return shorter
}

// refused reports whether the rules refused something. Any other error, such as being cancelled, ends the whole plan.
func refused(play func()) bool {
	err := func() (err error) {
		defer usererror.Catch(&err)
		play()
		return nil
	}()
	if err != nil && usererror.From(err).Code != usererror.Refused {
		usererror.Fail(err)
	}
	return err != nil
}
