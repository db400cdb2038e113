// Package random is the one source of chance behind everything made from a
// seed. It is small enough to rewrite in any language, and never changes.
package random

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// A Seed picks one deal. In JSON it is a string of digits, which JavaScript can't round.
type Seed uint64

// ParseSeed reads decimal digits as a number, and hashes any other text.
func ParseSeed(text string) (Seed, error) {
	if text == "" {
		return 0, errors.New("a seed can't be empty")
	}
	if strings.Trim(text, "0123456789") != "" {
		return Seed(Hash(text)), nil
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the seed %.40s is too large; numbers go up to 18446744073709551615", text)
	}
	return Seed(n), nil
}

func (s Seed) String() string { return strconv.FormatUint(uint64(s), 10) }

// MarshalText writes the seed's digits.
func (s Seed) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText is ParseSeed.
func (s *Seed) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSeed(string(text))
	return err
}

// Hash returns the first eight bytes of text's SHA-256, big-endian.
func Hash(text string) uint64 {
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint64(sum[:])
}

// A Source is the SplitMix64 generator of Steele, Lea and Flood.
type Source struct{ state uint64 }

// New starts the stream for a seed. The salt keeps apart the uses of one seed.
func New(seed Seed, salt uint64) *Source { return &Source{mix(uint64(seed)) ^ salt} }

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Next returns the next 64 bits.
func (s *Source) Next() uint64 {
	s.state += 0x9e3779b97f4a7c15
	return mix(s.state)
}

// Below returns a number from 0 to n-1: the high 64 bits of Next times n.
func (s *Source) Below(n int) int {
	high, _ := bits.Mul64(s.Next(), uint64(n))
	return int(high)
}

// Between returns a number from low to high, both included.
func (s *Source) Between(low, high int) int { return low + s.Below(high-low+1) }

// Shuffle swaps each item, from the last down to the second, with one at or before it.
func Shuffle[T any](s *Source, items []T) {
	stream := *s // a local one need not be written back at each draw
	for i := len(items) - 1; i > 0; i-- {
		j := stream.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
	*s = stream
}

// Pick returns one of items.
func Pick[T any](s *Source, items []T) T { return items[s.Below(len(items))] }
