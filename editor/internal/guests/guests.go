// Package guests knows who visits a host: their names, their ratings, and how they did.
package guests

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/tables"
	"github.com/mahsmith/mahsmith/gen/table"
)

// A Book lists the guests. It is safe for concurrent use.
type Book struct {
	notes  *folder.Notebook
	lock   sync.Mutex
	guests map[string]*Guest
}

// A Guest is one visitor.
type Guest struct {
	ID      string // a hash of the token in their cookie
	Playing sync.Mutex
	Limit   *rate.Limiter
	Streams chan struct{} // a semaphore that limits the open event streams

	card card // under the book's lock
}

// A Standing is a guest's name, and their results at shared tables.
type Standing struct {
	Name   string  `json:"name"`
	Rating float64 `json:"rating"`
	Games  int     `json:"games"`
	Wins   int     `json:"wins"`
	Points int     `json:"points"`
}

type card struct {
	Version int `json:"version"`
	Standing
	Rated []string `json:"rated"` // games, so that none counts twice
}

const (
	notePrefix  = "guest-"
	mostGuests  = 1000
	firstRating = 1500
)

// Open reads the guests that were kept.
func Open(notes *folder.Notebook) *Book {
	b := &Book{notes: notes, guests: map[string]*Guest{}}
	for _, name := range notes.Notes() {
		var c card
		if id, isGuest := strings.CutPrefix(name, notePrefix); isGuest && notes.Recall(name, &c) {
			b.add(id, c)
		}
	}
	return b
}

func (b *Book) add(id string, c card) *Guest {
	const perSecond, burst = 30, 300
	const mostStreams = 4 // a browser opens six connections to a server, and needs some for moves
	g := &Guest{ID: id, Limit: rate.NewLimiter(perSecond, burst), Streams: make(chan struct{}, mostStreams), card: c}
	b.guests[id] = g
	return g
}

func idOf(token string) string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(token))) }

// Find returns the guest who was given a token, or nil.
func (b *Book) Find(token string) *Guest {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.guests[idOf(token)]
}

// Sign gives a guest a name. For nil it makes a new guest, and returns their token.
func (b *Book) Sign(g *Guest, name string) (token string, err error) {
	name, key, err := parseName(name)
	if err != nil {
		return "", err
	}
	b.lock.Lock()
	defer b.lock.Unlock()
	for _, other := range b.guests {
		if theirs, _ := keyOf(other.card.Name); other != g && theirs == key {
			return "", errors.New("somebody here has that name; choose another")
		}
	}
	if g == nil && len(b.guests) >= mostGuests {
		return "", fmt.Errorf("this host has its limit of %d visitors", mostGuests)
	}
	if g == nil {
		token = rand.Text()
		g = b.add(idOf(token), card{Version: 1, Standing: Standing{Rating: firstRating}})
	}
	g.card.Name = name
	b.notes.Note(notePrefix+g.ID, g.card)
	return token, nil
}

// Standing returns that of the guest with an id.
func (b *Book) Standing(id string) Standing {
	b.lock.Lock()
	defer b.lock.Unlock()
	if g := b.guests[id]; g != nil {
		return g.card.Standing
	}
	return Standing{Name: "A former guest"}
}

// Ladder lists those who have finished a shared game, the best first.
func (b *Book) Ladder() []Standing {
	b.lock.Lock()
	defer b.lock.Unlock()
	ladder := []Standing{}
	for _, g := range b.guests {
		if g.card.Games > 0 {
			ladder = append(ladder, g.card.Standing)
		}
	}
	slices.SortFunc(ladder, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Rating, a.Rating), cmp.Compare(a.Name, b.Name))
	})
	return ladder
}

var computerRatings = map[table.Level]float64{table.Easy: 1400, table.Medium: 1500, table.Hard: 1600}

// Rate counts a finished game, once. By Elo's rule, the winner has beaten each other seat, and a wash is a draw.
func (b *Book) Rate(r tables.Result) {
	const step, remembered = 16, 500 // as many games as a hall has tables
	b.lock.Lock()
	defer b.lock.Unlock()
	before := make([]float64, len(r.Players))
	for seat, id := range r.Players {
		before[seat] = computerRatings[r.Level]
		if g := b.guests[id]; g != nil {
			before[seat] = g.card.Rating
		}
	}
	for seat, id := range r.Players {
		g := b.guests[id]
		if g == nil || slices.Contains(g.card.Rated, r.Game) {
			continue
		}
		for other := range before {
			expected := 1 / (1 + math.Pow(10, (before[other]-before[seat])/400))
			switch {
			case other == seat:
			case r.Outcome.Wash:
				g.card.Rating += step * (0.5 - expected)
			case r.Outcome.Winner == seat:
				g.card.Rating += step * (1 - expected)
			case r.Outcome.Winner == other:
				g.card.Rating -= step * expected
			}
		}
		g.card.Games++
		if !r.Outcome.Wash && r.Outcome.Winner == seat {
			g.card.Wins++
			g.card.Points += r.Outcome.Score.Points
		}
		g.card.Rated = append(g.card.Rated[max(len(g.card.Rated)+1-remembered, 0):], r.Game)
		b.notes.Note(notePrefix+id, g.card)
	}
}
