package gen

import (
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/gen/internal/stock"
	"github.com/mahsmith/mahsmith/gen/random"
)

// Shuffled lays a deck's faces for n tiles in plain random order, as many games
// do. The result may well be unwinnable; it is for measuring a board.
func Shuffled(deck *faces.Deck, n int, seed random.Seed) []string {
	return dealer1.Shuffled(deck, n, seed)
}

// RefillCount is the length of a Blitz game's stream of new faces, which then repeats.
const RefillCount = 512

// Refills returns the faces that arrive in a Blitz game, in order.
func Refills(seed random.Seed) []string { return dealer1.Refills(seed) }

// ShuffledGroups is Shuffled under the dealer's rules, around its board's set faces. Its numbers are equal for tiles
// that match.
func (d *Dealer) ShuffledGroups(seed random.Seed) []int {
	if !d.rules.HasTray() && d.stock.Groups == nil {
		matcher, _ := faces.NewMatcher(d.options.Deck.Match) // the deck has been checked
		return matcher.Groups(Shuffled(d.options.Deck, len(d.graph.Tiles), seed))
	}
	return stock.New(d.graph, d.rules, d.stock.Marks, d.options.Deck).Shuffled(d.options.Kinds, seed)
}
