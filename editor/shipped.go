package editor

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/games"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/render"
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

	Aim  int              `json:"aim,omitempty"` // of a level
	Real *campaign.Result `json:"real,omitempty"`
}

func (s *workspace) dealCardOf(at games.Source, b *boards.Board, d *pack.Deal) dealCard {
	c := dealCard{Deal: at, Name: cmp.Or(b.Name, b.ID), Shape: b.Design(), Count: len(b.Tiles)}
	s.shippedShapes.Store(c.Shape, &boards.Board{Tiles: b.Tiles, Marks: b.Marks})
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

var errNotBuilt = errors.New("this has not been built yet; run mahsmith build")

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

type monthView struct {
	Month    string     `json:"month"`
	Today    daily.Date `json:"today"`
	First    daily.Date `json:"first"`
	Last     daily.Date `json:"last"`
	DaysLeft int        `json:"days_left"`
	Days     []dealCard `json:"days"`
	Art      string     `json:"art"`
}

func (s *workspace) calendar(r *http.Request, _ nothing) (v monthView, err error) {
	st := s.settings.Load()
	index, err := st.readIndex()
	if err != nil {
		return v, err
	}
	v = monthView{
		Today: daily.DateOf(time.Now()),
		First: index.First,
		Last:  index.Last,
		Days:  []dealCard{},
		Art:   st.artKey(),
	}
	v.DaysLeft = daily.Span{First: index.First, Last: index.Last}.DaysLeft(v.Today)
	v.Month = cmp.Or(r.URL.Query().Get("month"), min(max(v.Today, v.First), v.Last).String()[:len("2027-01")])
	start, err := time.Parse("2006-01", v.Month)
	if err != nil {
		return v, fmt.Errorf("%.30q is not a month such as 2027-01", v.Month)
	}
	days, err := index.Days(st.Calendar, daily.DateOf(start), daily.DateOf(start.AddDate(0, 1, -1)))
	for _, day := range days {
		entry, deal := day.Boards[0], day.Deals[0]
		b := entry.Dealt(deal)
		v.Days = append(v.Days, s.dealCardOf(games.Source{Date: deal.Date, Track: deal.Track}, b, deal))
	}
	return v, err
}

type campaignView struct {
	Names  []string   `json:"names"` // of all the project's campaigns
	Player string     `json:"player"`
	Curve  string     `json:"curve"`
	Levels []dealCard `json:"levels"`
	Art    string     `json:"art"`

	Fit           string `json:"fit"`
	FurthestOff   []int  `json:"furthest_off"`
	RetuneCommand string `json:"retune_command"`
}

func (s *workspace) campaign(r *http.Request, _ nothing) (v campaignView, err error) {
	st := s.settings.Load()
	number, _ := strconv.Atoi(r.URL.Query().Get("campaign")) // 0 if there is none
	c, err := st.readCampaign(number)
	if err != nil {
		return v, err
	}
	v = campaignView{Player: c.Player, Curve: string(render.CampaignCurve(c)), Art: st.artKey()}
	for _, dir := range st.Campaigns {
		v.Names = append(v.Names, files.Relative(st.Dir, dir))
	}
	for _, level := range c.Levels {
		card := s.dealCardOf(games.Source{Level: level.Number, Campaign: number}, level.Board, level.Deal)
		card.Aim = level.WinRate
		if level.Real.Attempts > 0 {
			card.Real = &level.Real
		}
		v.Levels = append(v.Levels, card)
	}
	if c.Fit != nil {
		v.Fit, v.RetuneCommand = c.Fit.String(), c.RetuneCommand()
	}
	for _, level := range c.FurthestOff() {
		v.FurthestOff = append(v.FurthestOff, level.Number)
	}
	return v, nil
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
