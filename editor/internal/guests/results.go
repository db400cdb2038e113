package guests

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/games"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
)

// Results keep how people did on each deal, a note for each. They are safe for concurrent use.
type Results struct {
	notes *folder.Notebook
	lock  sync.Mutex
	count int
}

// A Deal is everybody's attempts at one deal in one mode.
type Deal struct {
	Version  int       `json:"version"`
	Board    string    `json:"board"`
	Name     string    `json:"name"`
	Seed     string    `json:"seed"`
	Mode     string    `json:"mode"`
	Random   *int      `json:"random"` // the percentage that the simulated player wins, where the mode has wins
	Careful  *int      `json:"careful"`
	Attempts []Attempt `json:"attempts"`

	Tiles int       `json:"tiles,omitempty"`
	Began time.Time `json:"began,omitzero"` // tells two versions of a board apart
}

// An Attempt is one game.
type Attempt struct {
	Guest    string `json:"guest"` // an id in the note, and a name on the page
	Game     int    `json:"game"`  // among the guest's
	Ended    bool   `json:"ended"`
	Won      bool   `json:"won"`
	Seconds  int    `json:"seconds"`
	Score    int    `json:"score"`
	Left     int    `json:"left"`
	Shuffles int    `json:"shuffles"`
	Hints    int    `json:"hints"`
	Losing   string `json:"losing"` // the first move that was found to have lost the game, even if it was undone

	LosingTiles []int `json:"losing_tiles,omitempty"` // the same for the same move, whenever it was made
	Undos       int   `json:"undos,omitempty"`
	Stuck       bool  `json:"stuck,omitempty"` // it has no move, and counts as lost unless it is rescued
}

const (
	dealPrefix              = "deal-"
	mostDeals, mostAttempts = 5000, 500
)

// OpenResults reads those that were kept.
func OpenResults(notes *folder.Notebook) *Results {
	r := &Results{notes: notes}
	r.count = len(r.names())
	return r
}

func (r *Results) names() []string {
	return slices.DeleteFunc(r.notes.Notes(), func(name string) bool { return !strings.HasPrefix(name, dealPrefix) })
}

// Record notes where a guest's game stands.
func (r *Results) Record(guest string, k *games.Kept, now time.Time, mayBeLost bool) {
	g := k.Game
	attempt := Attempt{
		Guest: guest, Game: k.Serial, Ended: k.Ended, Won: g.Won(), Stuck: g.Stuck(), Score: g.Score, Left: g.Left(),
		Seconds: int(g.Clock.Elapsed(now).Seconds()), Shuffles: g.Shuffles, Hints: k.Hints, Undos: k.Undos,
	}
	if mayBeLost {
		attempt.Losing, attempt.LosingTiles = losingMove(g)
	}
	name := dealPrefix + k.Deal + "-" + g.Rules().Name
	r.lock.Lock()
	defer r.lock.Unlock()
	var d Deal
	if !r.notes.Recall(name, &d) {
		if r.count >= mostDeals {
			return
		}
		r.count++
		d = Deal{Version: 1, Board: g.ID, Name: g.Name, Seed: g.Seed.String(), Mode: g.Rules().Title}
		d.Tiles, d.Began = len(g.Tiles), now
		d.simulate(g)
	}
	i := slices.IndexFunc(
		d.Attempts,
		func(a Attempt) bool { return a.Guest == guest && a.Game == k.Serial && !a.Ended },
	)
	switch {
	case i >= 0:
		if earlier := d.Attempts[i]; earlier.Losing != "" {
			attempt.Losing, attempt.LosingTiles = earlier.Losing, earlier.LosingTiles
		}
		d.Attempts[i] = attempt
	case len(d.Attempts) < mostAttempts:
		d.Attempts = append(d.Attempts, attempt)
	}
	r.notes.Note(name, d)
}

func losingMove(g *play.Game) (words string, tiles []int) {
	if g.Moves == 0 || g.Won() {
		return "", nil
	}
	hint, err := g.Judge(games.HintBudget)
	if err != nil || hint.Losing == nil {
		return "", nil
	}
	losing := hint.Losing
	tiles = slices.Sorted(slices.Values(losing.Move[:]))
	if losing.Pick != nil {
		tiles = []int{*losing.Pick}
	}
	return fmt.Sprintf("move %d, %s", g.Moves-losing.Back+1, faces.Name(losing.Faces[tiles[0]])), tiles
}

func (d *Deal) simulate(g *play.Game) {
	const gamesEach = 500
	graph, err := rules.NewGraph(g.Tiles)
	if err != nil || g.Rules().Refills {
		return
	}
	matcher, _ := faces.NewMatcher(g.Match) // the game has been made with it
	p := player.NewUnder(graph, g.TrayRules, g.Marks)
	p.Sit(matcher.Groups(g.Dealt))
	source := random.New(g.Seed, random.Hash("results"))
	d.Random = new(100 * p.Tally(player.Random, source, gamesEach).Wins / gamesEach)
	d.Careful = new(100 * p.Tally(player.Careful, source, gamesEach).Wins / gamesEach)
}

// Tally counts the finished games of some deals, which are given as games.DealOf names them, in every mode that
// can be won.
func (r *Results) Tally(deals []string) (attempts, wins []int) {
	attempts, wins = make([]int, len(deals)), make([]int, len(deals))
	for _, name := range r.names() {
		deal, _, _ := strings.Cut(strings.TrimPrefix(name, dealPrefix), "-")
		i := slices.Index(deals, deal)
		var d Deal
		if i < 0 || !r.notes.Recall(name, &d) || d.Random == nil {
			continue
		}
		for _, a := range d.Attempts {
			if a.Ended || a.Won || a.Stuck {
				attempts[i]++
			}
			if a.Won {
				wins[i]++
			}
		}
	}
	return attempts, wins
}

// All returns the deals by board, with the guests' names.
func (r *Results) All(book *Book) []Deal {
	deals := []Deal{}
	for _, name := range r.names() {
		var d Deal
		if !r.notes.Recall(name, &d) {
			continue
		}
		for i, a := range d.Attempts {
			d.Attempts[i].Guest = book.Standing(a.Guest).Name
		}
		deals = append(deals, d)
	}
	slices.SortFunc(deals, func(a, b Deal) int {
		return cmp.Or(cmp.Compare(a.Board, b.Board), cmp.Compare(a.Mode, b.Mode), a.Began.Compare(b.Began))
	})
	return deals
}
