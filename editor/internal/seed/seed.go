// Package seed reads the seeds that people type into pages.
package seed

import (
	"bytes"
	"math/rand/v2"

	"github.com/mahsmith/mahsmith/gen/random"
)

// A Typed seed comes from a field of a page, where a space around it is a slip and would make it another seed.
type Typed struct{ random.Seed }

// UnmarshalText drops the spaces.
func (s *Typed) UnmarshalText(text []byte) error {
	return s.Seed.UnmarshalText(bytes.TrimSpace(text))
}

// OrAny returns the seed, or without one a fresh one that is short enough to read out.
func (s *Typed) OrAny() random.Seed {
	if s == nil {
		return random.Seed(rand.IntN(1_000_000))
	}
	return s.Seed
}
