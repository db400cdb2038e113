package editor

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/internal/games"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/render"
)

// This file shows a campaign as the next build will make it.

// A levelCard is one line of the level list. Its deal is the shipped level that the line gives, if there is one.
type levelCard struct {
	dealCard
	Number  int              `json:"number"`
	Aim     *int             `json:"aim"` // nil leaves it to the ramp
	Real    *campaign.Result `json:"real,omitempty"`
	Pin     bool             `json:"pin"`
	Board   *place           `json:"board"`   // nil if the editor can't open it
	Drifted bool             `json:"drifted"` // its board has been edited since it shipped
	IsOff   bool             `json:"is_off"`  // real players are far from its aim
	ByHand  bool             `json:"by_hand"` // retuning leaves it alone
}

type campaignView struct {
	Names   []string    `json:"names"` // of all the project's campaigns
	Number  int         `json:"number"`
	Name    string      `json:"name"`
	Levels  []levelCard `json:"levels"`
	Art     string      `json:"art"`
	Version string      `json:"version"`
	History history     `json:"history"`

	Fit           string `json:"fit"`
	IsFitted      bool   `json:"is_fitted"`
	HasNewResults bool   `json:"has_new_results"` // which no build has taken in

	Curve     string                    `json:"curve"`
	Length    int                       `json:"length"`
	Ramps     map[string]campaign.Curve `json:"ramps"`
	MostTiles int                       `json:"most_tiles"` // at the top of the plot
	TileStep  int                       `json:"tile_step"`
}

func (s *Server) campaign(r *http.Request, _ nothing) (v campaignView, err error) {
	st := s.settings.Load()
	number, _ := strconv.Atoi(r.URL.Query().Get("campaign")) // 0 if there is none
	if len(st.Campaigns) == 0 || st.fault != "" {
		return v, st.lacks("campaign")
	}
	version := st.sourcesVersion() // before they are read, so that a change in between is a conflict
	o, err := st.Outline(number)
	if err != nil {
		return v, err
	}
	v = campaignView{
		Number: number, Name: o.Name, Levels: []levelCard{}, Art: st.artKey(), Version: version, History: s.history(),
		Length: o.Length, Ramps: map[string]campaign.Curve{"win_rate": o.WinRate, "tiles": o.Tiles},
		TileStep: o.TileStep,
	}
	largest := slices.MaxFunc(o.Tiles, func(a, b campaign.Point) int { return a.Value - b.Value }).Value
	curve, mostTiles := render.CampaignCurveFor(o.Shipped, o.Length, largest+largest/8) // with room to drag it higher
	v.Curve, v.MostTiles = string(curve), mostTiles
	for _, dir := range st.Campaigns {
		v.Names = append(v.Names, files.Relative(st.Dir, dir))
	}
	if o.Shipped.Fit != nil {
		v.Fit, v.IsFitted = o.Shipped.Fit.String(), o.Shipped.Fit.Levels > 0
	}
	v.HasNewResults = o.HasNewResults
	furthest := o.Shipped.FurthestOff()
	for _, listed := range o.Listed {
		card := s.levelCardOf(number, listed, o.Shipped)
		card.IsOff = slices.ContainsFunc(furthest, func(l campaign.Level) bool { return l.Number == listed.Shipped })
		v.Levels = append(v.Levels, card)
	}
	return v, nil
}

func (s *Server) levelCardOf(number int, listed campaign.Listed, shipped *campaign.Campaign) levelCard {
	card := levelCard{Number: listed.Number, Pin: listed.Pin, Drifted: listed.Drifted, ByHand: listed.ByHand}
	card.Name = cmp.Or(listed.Name, "A new board")
	if listed.WinRate >= 0 {
		card.Aim = &listed.WinRate
	}
	if b := listed.Board; b != nil {
		card.dealCard = s.undealtCardOf(games.Source{}, b)
		card.Board = &place{BuiltIn: b.ID}
		if b.Source.File != "" {
			card.Board = s.placeOfFile(b.Source.File)
		}
	}
	i := slices.IndexFunc(shipped.Levels, func(l campaign.Level) bool { return l.Number == listed.Shipped })
	if i < 0 {
		return card
	}
	level := shipped.Levels[i]
	card.dealCard = s.dealCardOf(games.Source{Level: level.Number, Campaign: number}, level.Board, level.Deal)
	if level.Real.Attempts > 0 {
		card.Real = &level.Real
	}
	return card
}
