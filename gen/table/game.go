package table

import (
	"errors"
	"fmt"
	"slices"
)

// A Verb is what an action does, and also the kind of a set.
type Verb string

// The verbs.
const (
	Discard Verb = "discard"
	Chow    Verb = "chow"
	Pung    Verb = "pung"
	Kong    Verb = "kong"
	Win     Verb = "win"
	Pass    Verb = "pass"
)

// An Action is a seat's decision. Draws are no decision, and happen by themselves.
type Action struct {
	Seat int  `json:"seat"`
	Do   Verb `json:"do"`
	Tile Tile `json:"tile"` // the tile discarded, claimed, won on or passed up; for a chow, its lowest
}

// An Outcome is how a game ended.
type Outcome struct {
	Wash   bool   `json:"wash"`
	Winner int    `json:"winner"`
	Tile   Tile   `json:"tile"`
	From   int    `json:"from"` // the seat that discarded it; the winner if self-drawn
	Held   Tiles  `json:"held"` // the winner's, with the winning tile
	Score  *Score `json:"score"`
}

// A Game is one hand in play.
type Game struct {
	Record  []Action
	Outcome *Outcome // nil until the end

	hands      []Hand
	discards   []Tiles
	live, dead Tiles
	turn       int
	drawn      *Tile      // nil after a claim, when the seat can only discard
	asks       [][]Action // after a discard: the choices of each seat to be asked, in order
}

// NewGame deals a wall, and has East draw.
func NewGame(w *Wall) (*Game, error) {
	if err := w.checkTiles(); err != nil {
		return nil, err
	}
	g := &Game{live: w.Live, dead: w.Dead, discards: make([]Tiles, len(w.Hands))}
	for _, tiles := range w.Hands {
		g.hands = append(g.hands, Hand{Held: Count(tiles)})
	}
	g.draw(0, &g.live)
	return g, nil
}

func (g *Game) draw(seat int, from *Tiles) {
	if len(*from) == 0 {
		g.Outcome = &Outcome{Wash: true}
		return
	}
	tile := (*from)[0]
	g.turn = seat
	g.drawn = &tile
	*from = (*from)[1:]
	g.hands[seat].Held[tile]++
}

// Legal returns the choices of the one seat that must decide, or none at the end.
func (g *Game) Legal() (actions []Action) {
	if g.Outcome != nil {
		return nil
	}
	if len(g.asks) > 0 {
		return append(slices.Clip(g.asks[0]), Action{g.asks[0][0].Seat, Pass, g.lastDiscard()})
	}
	hand := g.hands[g.turn]
	if g.drawn != nil && hand.Missing() == 0 {
		actions = append(actions, Action{g.turn, Win, *g.drawn})
	}
	for t, n := range hand.Held {
		if n == 0 {
			continue
		}
		if g.drawn != nil && len(g.dead) > 0 && (n == 4 || slices.Contains(hand.Laid, Set{Kind: Pung, Tile: Tile(t)})) {
			actions = append(actions, Action{g.turn, Kong, Tile(t)})
		}
		actions = append(actions, Action{g.turn, Discard, Tile(t)})
	}
	return actions
}

// Claims returns all that a seat may yet be asked about the last discard, in the order in which it would be.
func (g *Game) Claims(seat int) (claims []Action) {
	for _, ask := range g.asks {
		if ask[0].Seat == seat {
			claims = append(claims, ask...)
		}
	}
	return claims
}

func (g *Game) lastDiscard() Tile { return g.discards[g.turn][len(g.discards[g.turn])-1] }

// Apply takes an action, or refuses one that is not among Legal.
func (g *Game) Apply(a Action) error {
	if legal := g.Legal(); legal == nil {
		return errors.New("the game is over")
	} else if a.Seat != legal[0].Seat {
		return fmt.Errorf("it is for %s to decide, not seat %d", Winds[legal[0].Seat], a.Seat)
	} else if !slices.Contains(legal, a) {
		return fmt.Errorf("%s can't %.20s %v now", Winds[a.Seat], a.Do, a.Tile%kinds)
	}
	g.Record = append(g.Record, a)
	hand := &g.hands[a.Seat]
	from := g.turn
	claimed := len(g.asks) > 0 && a.Do != Pass
	if claimed {
		hand.Held[g.lastDiscard()]++
		g.discards[from] = g.discards[from][:len(g.discards[from])-1]
		g.turn = a.Seat
		g.drawn = nil
		g.asks = nil
	}
	switch a.Do {
	case Win:
		score, err := hand.Score(a.Seat, !claimed)
		g.Outcome = &Outcome{Winner: a.Seat, Tile: a.Tile, From: from, Held: hand.Held.Tiles(), Score: score}
		return err
	case Discard:
		hand.Held[a.Tile]--
		g.discards[a.Seat] = append(g.discards[a.Seat], a.Tile)
		g.drawn = nil
		g.asks = g.claimsOn(a.Tile)
	case Pass:
		g.asks = g.asks[1:]
	default:
		*hand = hand.laying(Set{a.Do, a.Tile, a.Do == Kong && !claimed})
		if a.Do == Kong {
			g.draw(a.Seat, &g.dead)
		}
		return nil
	}
	if len(g.asks) == 0 {
		g.draw((g.turn+1)%len(g.hands), &g.live)
	}
	return nil
}

// laying returns the hand after a set is laid. A kong on a laid pung replaces it, and stays open.
func (h Hand) laying(set Set) Hand {
	h.Laid = slices.Clone(h.Laid)
	if pung := slices.Index(h.Laid, Set{Kind: Pung, Tile: set.Tile}); set.Kind == Kong && pung >= 0 {
		h.Held[set.Tile]--
		h.Laid[pung].Kind = Kong
		return h
	}
	h.Held.add(-1, set.Tiles()...)
	h.Laid = append(h.Laid, set)
	return h
}

// claimsOn lists who is asked about a discard: wins, then pungs and kongs, then the next seat's chows.
func (g *Game) claimsOn(t Tile) [][]Action {
	var wins, sets [][]Action
	for step := 1; step < len(g.hands); step++ {
		seat := (g.turn + step) % len(g.hands)
		hand := g.hands[seat]
		hand.Held[t]++
		if hand.Missing() == 0 {
			wins = append(wins, []Action{{seat, Win, t}})
		}
		if hand.Held[t] == 4 && len(g.dead) > 0 {
			sets = append(sets, []Action{{seat, Kong, t}, {seat, Pung, t}})
		} else if hand.Held[t] >= 3 {
			sets = append(sets, []Action{{seat, Pung, t}})
		}
	}
	next := (g.turn + 1) % len(g.hands)
	held := g.hands[next].Held
	held[t]++
	var chows []Action
	for low := max(t, 2) - 2; low <= t; low++ {
		if low.startsChow() && held[low] > 0 && held[low+1] > 0 && held[low+2] > 0 {
			chows = append(chows, Action{next, Chow, low})
		}
	}
	if chows != nil {
		sets = append(sets, chows)
	}
	return append(wins, sets...)
}

// A View is all that one seat can see.
type View struct {
	Seat    int        `json:"seat"`
	Held    Tiles      `json:"held"`  // with the drawn tile
	Drawn   *Tile      `json:"drawn"` // on the seat's own turn
	Seats   []SeatView `json:"seats"`
	Turn    int        `json:"turn"`
	Offered *Tile      `json:"offered"` // the discard that the seat is asked about
	Live    int        `json:"live"`
	Dead    int        `json:"dead"`
	Legal   []Action   `json:"legal"` // empty while another seat decides
	Outcome *Outcome   `json:"outcome"`
}

// A SeatView is what lies open at a seat.
type SeatView struct {
	Held        int   `json:"held"`
	Laid        []Set `json:"laid"`
	HiddenKongs int   `json:"hidden_kongs"` // another seat's concealed ones
	Discards    Tiles `json:"discards"`
}

// Visible lists the seat's own tiles and those that lie open.
func (v View) Visible() Tiles {
	tiles := slices.Clone(v.Held)
	for _, seat := range v.Seats {
		tiles = append(tiles, seat.Discards...)
		for _, set := range seat.Laid {
			tiles = append(tiles, set.Tiles()...)
		}
	}
	if v.Outcome != nil && v.Outcome.Winner != v.Seat {
		tiles = append(tiles, v.Outcome.Held...)
	}
	return tiles
}

// View returns the game as a seat sees it.
func (g *Game) View(seat int) View {
	v := View{
		Seat:    seat,
		Held:    g.hands[seat].Held.Tiles(),
		Turn:    g.turn,
		Live:    len(g.live),
		Dead:    len(g.dead),
		Legal:   []Action{},
		Outcome: g.Outcome,
	}
	if legal := g.Legal(); legal != nil && legal[0].Seat == seat {
		v.Legal = legal
		v.Drawn = g.drawn
		if len(g.asks) > 0 {
			v.Offered = new(g.lastDiscard())
		}
	}
	for other, hand := range g.hands {
		shown := other == seat || g.Outcome != nil && !g.Outcome.Wash && g.Outcome.Winner == other
		laid := slices.DeleteFunc(append([]Set{}, hand.Laid...), func(s Set) bool { return s.Concealed && !shown })
		v.Seats = append(v.Seats, SeatView{
			len(hand.Held.Tiles()), laid, len(hand.Laid) - len(laid), slices.Clone(g.discards[other]),
		})
	}
	return v
}
