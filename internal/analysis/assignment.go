package analysis

import (
	"math"
	"slices"
)

// cost is how badly a night turns out. An earlier part outweighs all later ones.
type cost [4]int64

// The parts of a cost.
const (
	// unwatched counts watches whose sentry is not conscious throughout.
	unwatched = iota
	// lacking is the points short of the target.
	lacking
	// unhealed is the points taken from all pools.
	unhealed
	// shuffled is least when sentries stand in the party's order.
	shuffled
)

func (c cost) plus(d cost) cost {
	for i := range c {
		c[i] += d[i]
	}
	return c
}

func (c cost) minus(d cost) cost {
	for i := range c {
		c[i] -= d[i]
	}
	return c
}

func (c cost) less(d cost) bool { return slices.Compare(c[:], d[:]) < 0 }

// assign gives each watch a sentry of its own at the least total cost, by the Hungarian method.
// That takes cubic time, where trying each order takes factorial. costs is by watch, then by sentry.
func assign(costs [][]cost) (sentries []int) {
	const none = -1
	people := len(costs[0])
	// The place after the last person holds the watch that is being placed.
	watchOf := slices.Repeat([]int{none}, people+1)
	watchPrice, personPrice := make([]cost, len(costs)), make([]cost, people+1)
	for placing := range costs {
		at := people
		watchOf[at] = placing
		slack := slices.Repeat([]cost{{math.MaxInt64}}, people)
		cameFrom, reached := make([]int, people), make([]bool, people+1)
		for watchOf[at] != none {
			reached[at] = true
			watch, nearest := watchOf[at], none
			for person := range people {
				if reached[person] {
					continue
				}
				if reduced := costs[watch][person].minus(watchPrice[watch]).minus(personPrice[person]); reduced.less(slack[person]) {
					slack[person], cameFrom[person] = reduced, at
				}
				if nearest == none || slack[person].less(slack[nearest]) {
					nearest = person
				}
			}
			gap := slack[nearest]
			for person, isReached := range reached {
				if isReached {
					watchPrice[watchOf[person]], personPrice[person] = watchPrice[watchOf[person]].plus(gap), personPrice[person].minus(gap)
				} else {
					slack[person] = slack[person].minus(gap)
				}
			}
			at = nearest
		}
		for ; at != people; at = cameFrom[at] {
			watchOf[at] = watchOf[cameFrom[at]]
		}
	}
	sentries = make([]int, len(costs))
	for person, watch := range watchOf[:people] {
		if watch != none {
			sentries[watch] = person
		}
	}
	return sentries
}
