// Package spell helps messages read well: near misses, plurals and lists.
//
// This is plumbing. It is public because several of the top folders share it, and is not meant for other programs.
package spell

import (
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known word that is fewest edits from word, and whether
// it is so near that word is probably a slip.
func Nearest(word string, known []string) (nearest string, slip bool) {
	const longest = 64
	word = strings.ToLower(word[:min(len(word), longest)])
	least := 2 * longest
	for _, candidate := range known {
		if edits := levenshtein.ComputeDistance(word, candidate); edits < least {
			nearest, least = candidate, edits
		}
	}
	return nearest, least <= 2 && least < len(word)
}

// Suggest returns `; did you mean "x"?` for a slip, and nothing otherwise.
func Suggest(word string, known []string) string {
	if nearest, slip := Nearest(word, known); slip {
		return "; did you mean " + strconv.Quote(nearest) + "?"
	}
	return ""
}

// Count returns "1 tile" or "2 tiles".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// List joins words as "a, b or c", with the given conjunction.
func List(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
