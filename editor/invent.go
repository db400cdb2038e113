package editor

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/relief"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/games"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate"
)

// This file is the gallery of invented boards. It lasts until the designer clears it.

// A wish is what ideas are invented from.
type wish struct {
	Tiles   int    `json:"tiles"`
	Family  string `json:"family"`
	Letters string `json:"letters"`
	Frame   string `json:"frame"`
	Rules   string `json:"rules"`
	Picture []byte `json:"picture,omitempty"` // a PNG to start from
}

type idea struct {
	ID     string        `json:"id"`
	Name   string        `json:"name"`
	Tiles  []boards.Tile `json:"tiles"`
	Family string        `json:"family"`
	Kept   string        `json:"kept"` // the path of the board that was made of it
}

// An ideaBatch is the answer to one press of a button.
type ideaBatch struct {
	Wish  wish   `json:"wish"`
	Like  string `json:"like"` // the name of the idea that these resemble
	Ideas []idea `json:"ideas"`
}

// A gallery has its latest batch first.
type gallery []ideaBatch

const galleryNote = "gallery"

func (s *Server) gallery() (g gallery) {
	s.folder.Recall(galleryNote, &g)
	return g
}

func (g gallery) find(id string) (*ideaBatch, *idea, error) {
	for b := range g {
		if i := slices.IndexFunc(g[b].Ideas, func(each idea) bool { return each.ID == id }); i >= 0 {
			return &g[b], &g[b].Ideas[i], nil
		}
	}
	return nil, nil, errors.New("that idea has been cleared away in another tab")
}

type ideaCard struct {
	dealCard
	ID     string `json:"id"`
	Layers int    `json:"layers"`
	Kept   string `json:"kept"`

	Breaks  string `json:"breaks"`  // the house rule that it breaks, in words
	Outside bool   `json:"outside"` // it was kept where no build reads it
}

type batchView struct {
	Wish  wish       `json:"wish"`
	Like  string     `json:"like"`
	Ideas []ideaCard `json:"ideas"`
}

type galleryView struct {
	Start   wish        `json:"start"` // a default that meets the house rules
	Batches []batchView `json:"batches"`
	Art     string      `json:"art"`
}

func (s *Server) showGallery(*http.Request, nothing) (galleryView, error) {
	st := s.settings.Load()
	v := galleryView{Start: st.wishOfTheHouse(), Batches: []batchView{}, Art: st.artKey()}
	uses := sync.OnceValue(st.Uses)
	for _, b := range s.gallery() {
		shown := batchView{Wish: b.Wish, Like: b.Like}
		shown.Wish.Picture = nil
		for _, each := range b.Ideas {
			board := &boards.Board{Name: each.Name, Tiles: each.Tiles}
			if _, err := s.at(place{File: each.Kept}); err != nil {
				each.Kept = "" // it can be kept again
			}
			card := ideaCard{ID: each.ID, Layers: board.Layers(), Kept: each.Kept}
			card.dealCard = s.undealtCardOf(games.Source{}, board)
			card.Breaks = brokenRule(st.House, each.Tiles)
			if each.Kept != "" && st.File != "" {
				_, isRead := uses().Of(filepath.Join(s.dir, each.Kept), "")
				card.Outside = !isRead
			}
			shown.Ideas = append(shown.Ideas, card)
		}
		v.Batches = append(v.Batches, shown)
	}
	return v, nil
}

// brokenRule names a house rule that an idea breaks because its wish overrode it, or returns "".
func brokenRule(house validate.HouseRules, tiles []boards.Tile) string {
	frame := invent.Frame{Width: house.Frame.Width, Height: house.Frame.Height}
	switch {
	case !frame.Holds(tiles):
		return fmt.Sprintf("too large for your frame of %d by %d", frame.Width, frame.Height)
	case !house.Tiles.Holds(len(tiles)):
		return fmt.Sprint("your house rules ask for ", house.Tiles, " tiles")
	}
	return ""
}

func (st *projectSettings) wishOfTheHouse() wish {
	const usualTiles = 96
	rules := st.TrayRules()
	w := wish{Rules: rules.Name(), Tiles: min(usualTiles, cmp.Or(st.House.Tiles.Most, usualTiles))}
	w.Tiles = max(w.Tiles-w.Tiles%rules.MatchSize(), st.House.Tiles.Least)
	w.Tiles += (rules.MatchSize() - w.Tiles%rules.MatchSize()) % rules.MatchSize()
	if frame := st.House.Frame; frame.Width > 0 {
		w.Frame = fmt.Sprintf("%dx%d", frame.Width, frame.Height)
	}
	return w
}

func (w wish) request() (r invent.Request, err error) {
	const mostTiles = 1440
	if w.Tiles > mostTiles {
		return r, fmt.Errorf("the gallery invents boards of at most %d tiles", mostTiles)
	}
	r = invent.Request{Tiles: w.Tiles, Family: w.Family, Letters: w.Letters}
	r.Rules, err = boards.RulesNamed(w.Rules, 0)
	if err == nil {
		r.Frame, err = invent.ParseFrame(strings.TrimSpace(w.Frame))
	}
	if err == nil && len(w.Picture) > 0 {
		r.Silhouette, err = invent.DecodeSilhouette(w.Picture)
	}
	return r, cmp.Or(err, r.Check())
}

// offered is how many ideas a batch has, if that many are new.
const offered = 8

// candidates invents up to count boards that meet the house rules. Where that is slow, it makes do with fewer.
func (s *Server) candidates(ctx context.Context, w wish, count int) (found []*boards.Board, err error) {
	request, err := w.request()
	if err != nil {
		return nil, err
	}
	house := s.settings.Load().House
	house.Frame, house.Tiles = validate.Frame{}, validate.Range{} // the wish overrides these
	type attempt struct {
		board *boards.Board
		err   error
	}
	try := func(k int) attempt {
		r := request
		if span := house.Layers; span != (validate.Range{}) && k%2 == 1 {
			least := max(span.Least, min(2, cmp.Or(span.Most, 2)))
			r.Layers = least + k/2%(cmp.Or(span.Most, least+2)-least+1)
		}
		inventor, err := invent.New(r)
		if err != nil {
			return attempt{err: err}
		}
		b, err := inventor.Board(ctx, random.Seed(random.Hash(rand.Text())))
		if err == nil {
			err = validate.Options{House: house, NoMend: true}.Board(b).Err()
		}
		return attempt{b, err}
	}
	const hopeless = 6 // failures in a row at the start
	numbers := func(yield func(int) bool) {
		for k := 0; k < 2*count && yield(k); k++ {
		}
	}
	failures := 0
	deadline := time.Now().Add(2 * time.Second)
	for a := range batch.Map(0, numbers, try) {
		if a.err == nil {
			found = append(found, a.board)
		} else {
			err = cmp.Or(err, a.err)
			failures++
		}
		isEnough := len(found) == count || len(found) >= 2*offered && time.Now().After(deadline)
		if isEnough || found == nil && failures == hopeless {
			break
		}
	}
	if found == nil {
		return nil, err
	}
	return found, nil
}

// invent adds a batch to the gallery: for a wish, or like one of its ideas.
func (s *Server) invent(r *http.Request, in struct {
	wish
	Like string
}) (galleryView, error) {
	const mostBatches = 60
	made := ideaBatch{Wish: in.wish}
	var found []*boards.Board
	var err error
	if in.Like == "" {
		found, err = s.candidates(r.Context(), made.Wish, 2*offered)
	} else {
		made, found, err = s.candidatesLike(r.Context(), in.Like)
	}
	if err != nil {
		return galleryView{}, err
	}
	s.drafting.Lock()
	g := s.gallery()
	made.Ideas = g.newAmong(found, made.Wish, offered)
	if made.Ideas != nil {
		s.folder.Note(galleryNote, slices.Insert(g[:min(len(g), mostBatches-1)], 0, made))
	}
	s.drafting.Unlock()
	if made.Ideas == nil {
		return galleryView{},
			errors.New("all that was found looks like ideas that you have; change the tiles or the frame")
	}
	s.changes.nudge()
	return s.showGallery(r, nothing{})
}

// candidatesLike invents boards of an idea's family, the most like it first. A family may have few shapes of a small
// size, so if too few are new to the gallery, the nearest boards of other families follow them.
func (s *Server) candidatesLike(ctx context.Context, id string) (ideaBatch, []*boards.Board, error) {
	g := s.gallery()
	from, liked, err := g.find(id)
	if err != nil {
		return ideaBatch{}, nil, err
	}
	made := ideaBatch{Wish: from.Wish, Like: liked.Name}
	model := relief.LookOf(liked.Tiles)
	var found []*boards.Board
	for _, family := range slices.Compact([]string{liked.Family, from.Wish.Family}) {
		w := from.Wish
		w.Family = family
		more, err := s.candidates(ctx, w, 12*offered)
		if err != nil && found == nil {
			return made, nil, err
		}
		distances := map[*boards.Board]float64{}
		for _, b := range more {
			distances[b] = model.Distance(relief.LookOf(b.Tiles))
		}
		slices.SortFunc(more, func(a, b *boards.Board) int { return cmp.Compare(distances[a], distances[b]) })
		found = append(found, more...)
		if len(g.newAmong(found, w, offered)) >= offered/2 {
			break
		}
	}
	return made, found, nil
}

// newAmong returns the found boards that are new to the gallery. It leaves out near twins, which a project's check
// would refuse, except for a picture or letters, whose boards all have the same outline.
func (g gallery) newAmong(found []*boards.Board, w wish, most int) (ideas []idea) {
	isTaken := map[string]bool{}
	var looks []*relief.Look
	for _, b := range g {
		for _, each := range b.Ideas {
			isTaken[each.Name] = true
			isTaken[boards.Shape(each.Tiles)] = true
			looks = append(looks, relief.LookOf(each.Tiles))
		}
	}
	hasOneOutline := w.Picture != nil || w.Letters != ""
	for _, b := range found {
		look := relief.LookOf(b.Tiles)
		isOld := isTaken[boards.Shape(b.Tiles)] || !hasOneOutline && slices.ContainsFunc(looks, look.IsNear)
		if isOld || len(ideas) == most {
			continue
		}
		made := idea{ID: rand.Text(), Tiles: b.Tiles,
			Name: invent.Title(b, func(name string) bool { return isTaken[name] })}
		if len(b.Tags) > 0 && slices.Contains(invent.Families, b.Tags[0]) && w.Picture == nil {
			made.Family = b.Tags[0]
		}
		isTaken[made.Name], isTaken[boards.Shape(b.Tiles)] = true, true
		looks = append(looks, look)
		ideas = append(ideas, made)
	}
	return ideas
}

// keepIdea makes one board of an idea, however often it is asked.
func (s *Server) keepIdea(r *http.Request, _ nothing) (made, error) {
	s.revising.Lock()
	defer s.revising.Unlock()
	from, kept, err := s.gallery().find(r.PathValue("idea"))
	if err != nil {
		return made{}, err
	}
	if _, err := s.at(place{File: kept.Kept}); err == nil {
		return madeAt(kept.Kept), nil
	}
	rules, _ := boards.RulesNamed(from.Wish.Rules, 0) // the idea was invented for them
	data, err := boardfile.Copy(&boards.Board{Tiles: kept.Tiles, Rules: rules}, kept.Name)
	if err != nil {
		return made{}, err
	}
	m, err := s.make("", folder.Newcomer{ID: boards.Slug(kept.Name), Dir: s.homeOf(place{}), Data: data})
	if err != nil {
		return m, err
	}
	s.drafting.Lock()
	defer s.drafting.Unlock()
	g := s.gallery()
	if _, again, err := g.find(kept.ID); err == nil {
		again.Kept = m.Paths[0]
		s.folder.Note(galleryNote, g)
	}
	s.changes.nudge()
	return m, nil
}

func (s *Server) clearGallery(*http.Request, nothing) (nothing, error) {
	s.folder.Note(galleryNote, nil)
	s.changes.nudge()
	return nothing{}, nil
}
