package editor

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/games"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/play"
)

// This file shows what a project has built: its calendar and its campaigns.

// A dealCard is a day or a level as its page shows it.
type dealCard struct {
	Deal       games.Source `json:"deal"`
	Name       string       `json:"name"`
	Shape      string       `json:"shape"`
	Count      int          `json:"count"`
	Difficulty string       `json:"difficulty"` // easy, medium, hard or empty
	Depth      *int         `json:"depth"`      // of a fair deal
	WinRate    *int         `json:"win_rate"`   // in percent
}

func (s *workspace) undealtCardOf(at games.Source, b *boards.Board) dealCard {
	c := dealCard{Deal: at, Name: cmp.Or(b.Name, b.ID), Shape: b.Design(), Count: len(b.Tiles)}
	s.shippedShapes.Store(c.Shape, &boards.Board{Tiles: b.Tiles, Marks: b.Marks})
	return c
}

func (s *workspace) dealCardOf(at games.Source, b *boards.Board, d *pack.Deal) dealCard {
	c := s.undealtCardOf(at, b)
	if !strings.Contains(d.Difficulty, ":") {
		c.Difficulty = d.Difficulty
	}
	if d.Fair {
		c.Depth = &d.Depth
	}
	if d.Games > 0 {
		c.WinRate = new(campaign.Level{Deal: d}.Measured())
	}
	return c
}

func (s *workspace) shippedThumbnail(w http.ResponseWriter, r *http.Request) {
	s.servePicture(w, r, func() (*boards.Board, error) {
		b, known := s.shippedShapes.Load(r.URL.Query().Get("shape"))
		if !known {
			return nil, folder.ErrNotFound
		}
		return b.(*boards.Board), nil
	})
}

var errNotBuilt = errors.New("this has not been built yet; press Build, or run mahsmith build")

func (st *projectSettings) lacks(section string) error {
	if st.fault != "" {
		return errors.New(st.fault)
	}
	return fmt.Errorf("this folder has no %s with such a [%s]", project.FileName, section)
}

func (st *projectSettings) readIndex() (*daily.Index, error) {
	if st.Calendar == "" {
		return nil, st.lacks("daily")
	}
	index, err := daily.ReadIndex(st.Calendar)
	if errors.Is(err, daily.ErrNoCalendar) || err == nil && index.First == 0 {
		return nil, errNotBuilt
	}
	return index, err
}

func (st *projectSettings) readCampaign(number int) (*campaign.Campaign, error) {
	if number < 0 || number >= len(st.Campaigns) {
		return nil, st.lacks("campaign")
	}
	c, err := st.ReadCampaign(number)
	if errors.Is(err, campaign.ErrNoCampaign) {
		return nil, errNotBuilt
	}
	return c, err
}

// Shipped returns a day or a level as it was baked.
func (s *workspace) Shipped(at games.Source) (play.Setup, *faces.Deck, error) {
	st := s.settings.Load()
	if at.Date == "" {
		return st.levelSetup(at)
	}
	date, err := daily.ParseDate(at.Date)
	if err == nil {
		_, err = st.readIndex()
	}
	if err != nil {
		return play.Setup{}, nil, err
	}
	day, err := daily.Load(st.Calendar, date, at.Track)
	if err != nil {
		return play.Setup{}, nil, err
	}
	return games.SetupOf(day.Boards[0], day.Match, day.Deals[0]), day.Deck(day.Boards[0].Deck), nil
}

func (st *projectSettings) levelSetup(at games.Source) (play.Setup, *faces.Deck, error) {
	c, err := st.readCampaign(at.Campaign)
	if err != nil {
		return play.Setup{}, nil, err
	}
	if at.Level < 1 || at.Level > len(c.Levels) {
		return play.Setup{}, nil, fmt.Errorf("the campaign has no level %d", at.Level)
	}
	level := c.Levels[at.Level-1]
	return setupOfLevel(level), level.Deck, nil
}

func setupOfLevel(level campaign.Level) play.Setup {
	entry := &pack.Board{ID: level.Board.ID, Name: level.Board.Name, Tiles: level.Board.Tiles, Marks: level.Board.Marks}
	return games.SetupOf(entry, level.Match, level.Deal)
}
