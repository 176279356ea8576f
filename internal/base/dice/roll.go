package dice

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
)

// Seed is the secret from which a campaign's rolls derive.
type Seed string

// Roller is one repeatable stream of rolls.
type Roller struct{ random *rand.Rand }

// Roll is what was thrown and how it fell. A face that an open-ended roll subtracts is negative.
type Roll struct {
	Dice  string  `json:"dice"`
	Faces []int64 `json:"faces"`
	Total int64   `json:"total"`
}

// Roller gives the stream for one character, purpose and occasion, so that no
// roll depends on what else was rolled.
func (s Seed) Roller(character, purpose string, occasion int64) Roller {
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d", string(s), character, purpose, occasion))
	return Roller{rand.New(rand.NewChaCha8(key))}
}

func (r Roller) Roll(amount Amount) Roll {
	roll := Roll{Dice: amount.String(), Total: amount.Plus}
	for _, group := range amount.Groups {
		for range group.Count {
			for _, face := range group.throw(func() int64 { return 1 + r.random.Int64N(group.Sides) }) {
				roll.Faces = append(roll.Faces, face)
				roll.Total += face
			}
		}
	}
	return roll
}

// String reads "2d10+4 [3 8] = 15".
func (r Roll) String() string { return fmt.Sprintf("%s %d = %d", r.Dice, r.Faces, r.Total) }
