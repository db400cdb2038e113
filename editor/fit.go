package editor

import (
	"net/http"

	"github.com/mahsmith/mahsmith/gen/fit"
)

type fitted struct {
	*fit.Result
	Summary string `json:"summary"`
}

func (s *Server) fit(_ *http.Request, in struct {
	sheet
	Count int
}) (fitted, error) {
	b := s.asPlayed(in.parse().Board)
	marks, err := in.parseMarks()
	if err != nil {
		return fitted{}, err
	}
	rules := b.Rules
	if tray := s.settings.Load().TrayRules(); !rules.HasTray() && tray.CheckCount(in.Count) == nil {
		rules = tray
	}
	result, err := fit.Setting{Rules: rules, Marks: marks, Of: b}.To(in.Tiles, in.Count)
	if err != nil {
		return fitted{}, err
	}
	return fitted{result, "the board " + result.String()}, nil
}
