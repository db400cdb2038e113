package editor

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/editor/internal/games"
	"github.com/mahsmith/mahsmith/gen/daily"
)

// This file shows a month of the project's calendar: the days that are published, and those that have a board set.

type monthView struct {
	Month    string     `json:"month"`
	Today    daily.Date `json:"today"`
	First    daily.Date `json:"first,omitempty"`
	Last     daily.Date `json:"last,omitempty"`
	DaysLeft int        `json:"days_left"`
	MinDays  int        `json:"min_days"`
	Days     []dealCard `json:"days"`
	Pins     []dealCard `json:"pins"`
	Tracks   []string   `json:"tracks"` // of boards
	Art      string     `json:"art"`
	Version  string     `json:"version"`
	History  history    `json:"history"`
}

func (s *Server) calendar(r *http.Request, _ nothing) (v monthView, err error) {
	st := s.settings.Load()
	index, err := st.readIndex()
	if errors.Is(err, errNotBuilt) {
		index, err = &daily.Index{}, nil
	}
	if err != nil {
		return v, err
	}
	v = monthView{
		Today: daily.DateOf(time.Now()), First: index.First, Last: index.Last, Days: []dealCard{}, Pins: []dealCard{},
		Tracks: []string{}, Art: st.artKey(), Version: st.sourcesVersion(), History: s.history(),
	}
	schedule, minDays := st.Schedule()
	v.DaysLeft, v.MinDays = daysLeft(index, v.Today), minDays
	nearest := min(max(v.Today, v.First), cmp.Or(v.Last, v.Today))
	v.Month = cmp.Or(r.URL.Query().Get("month"), nearest.String()[:len("2027-01")])
	start, err := time.Parse("2006-01", v.Month)
	if err != nil {
		return v, fmt.Errorf("%.30q is not a month such as 2027-01", v.Month)
	}
	first, last := daily.DateOf(start), daily.DateOf(start.AddDate(0, 1, -1))
	for _, track := range schedule {
		if track.Wall == nil {
			v.Tracks = append(v.Tracks, track.Name)
		}
		for date := first; date <= last; date++ {
			if pin, isPinned := track.Pins[date]; isPinned {
				v.Pins = append(v.Pins,
					s.undealtCardOf(games.Source{Date: date.String(), Track: track.Name}, pin.Board))
			}
		}
	}
	days, err := index.Days(st.Calendar, first, last)
	for _, day := range days {
		entry, deal := day.Boards[0], day.Deals[0]
		v.Days = append(v.Days, s.dealCardOf(games.Source{Date: deal.Date, Track: deal.Track}, entry.Dealt(deal), deal))
	}
	return v, err
}

// daysLeft counts the days from today up to the first that no published file covers.
func daysLeft(index *daily.Index, today daily.Date) int {
	date := max(today, index.First)
	for slices.ContainsFunc(index.Files, func(f daily.File) bool { return f.First <= date && date <= f.Last }) {
		date++
	}
	return min(int(date-today), daily.Span{First: index.First, Last: index.Last}.DaysLeft(today))
}
