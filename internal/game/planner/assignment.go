package planner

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

const nobody = -1

// matching is the Hungarian method's working. Its lists of people have one more
// place at the end, which holds the watch that is being placed.
type matching struct {
	// costs is by watch, then by person.
	costs                   [][]cost
	watchOf                 []int
	watchPrice, personPrice []cost
}

// assign gives each watch a sentry of its own at the least total cost.
// That takes cubic time, where trying each order takes factorial.
func assign(costs [][]cost) (sentries []int) {
	people := len(costs[0])
	m := matching{costs, slices.Repeat([]int{nobody}, people+1), make([]cost, len(costs)), make([]cost, people+1)}
	for watch := range costs {
		m.place(watch)
	}
	sentries = make([]int, len(costs))
	for person, watch := range m.watchOf[:people] {
		if watch != nobody {
			sentries[watch] = person
		}
	}
	return sentries
}

// place finds the cheapest chain of swaps that ends at someone free, and makes them.
func (m matching) place(placing int) {
	people := len(m.watchOf) - 1
	at := people
	m.watchOf[at] = placing
	slack := slices.Repeat([]cost{{math.MaxInt64}}, people)
	cameFrom, reached := make([]int, people), make([]bool, people+1)
	for m.watchOf[at] != nobody {
		reached[at] = true
		watch, nearest := m.watchOf[at], nobody
		for person := range people {
			if reached[person] {
				continue
			}
			if reduced := m.costs[watch][person].minus(m.watchPrice[watch]).minus(m.personPrice[person]); reduced.less(slack[person]) {
				slack[person], cameFrom[person] = reduced, at
			}
			if nearest == nobody || slack[person].less(slack[nearest]) {
				nearest = person
			}
		}
		gap := slack[nearest]
		for person, isReached := range reached {
			if isReached {
				held := m.watchOf[person]
				m.watchPrice[held], m.personPrice[person] = m.watchPrice[held].plus(gap), m.personPrice[person].minus(gap)
			} else {
				slack[person] = slack[person].minus(gap)
			}
		}
		at = nearest
	}
	for ; at != people; at = cameFrom[at] {
		m.watchOf[at] = m.watchOf[cameFrom[at]]
	}
}
