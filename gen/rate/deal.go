package rate

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/replay"
	"github.com/mahsmith/mahsmith/validate/solve"
)

// A DealReport is the rating of one deal of a pack.
type DealReport struct {
	Deal        int            `json:"deal"` // from 1
	Board       string         `json:"board"`
	Date        string         `json:"date,omitempty"`
	Seed        string         `json:"seed,omitempty"`
	RandomWins  Share          `json:"random_wins"`
	CarefulWins Share          `json:"careful_wins"`
	CrowdWins   Share          `json:"crowd_wins"`
	WeakWins    Share          `json:"crowd_weak_wins"`   // its weakest quarter's
	StrongWins  Share          `json:"crowd_strong_wins"` // and its strongest quarter's
	Fair        boards.Verdict `json:"fair"`
	Depth       *int           `json:"depth"`       // nil unless it is fair
	FirstGuess  *Guess         `json:"first_guess"` // nil unless it is proved unfair

	*Tray

	Name string `json:"-"` // for messages
}

// Tray is what only a deal under tray rules has.
type Tray struct {
	Rules      boards.Rules `json:"rules"`
	LeastSlots *int         `json:"least_slots"` // the smallest tray that wins it; nil if only bounds were found
	Bounds     solve.Slots  `json:"least_slots_bounds"`
}

func (t *Tray) String() string {
	switch b := t.Bounds; {
	case t.LeastSlots != nil:
		return fmt.Sprintf("the smallest tray that wins has %d slots", b.AtMost)
	case b.AtMost > 0:
		return fmt.Sprintf("the smallest tray that wins has %d to %d slots", b.AtLeast, b.AtMost)
	}
	return "no tray was found that wins"
}

// A Guess is where steps run out. That is the same place in whatever order they are taken.
type Guess struct {
	Move  int `json:"move"`  // from 1
	Tiles int `json:"tiles"` // left on the board
}

// Deal rates a deal of any game's pack, or a position in one. Of the options it takes Games, which defaults to
// 1,000 for each player, Seed and Progress. It goes by the faces, and ignores what the deal says of itself.
func Deal(entry pack.Entry, o Options) (*DealReport, error) {
	deal, err := entry.Decode()
	r := &DealReport{Deal: entry.Number, Board: deal.Board, Date: deal.Date, Seed: deal.Seed}
	r.Name = deal.Describe(entry.Number)
	if err == nil {
		err = r.measure(entry.Contents, deal, o)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Name, err)
	}
	return r, nil
}

func (r *DealReport) measure(c *pack.Contents, deal *pack.Deal, o Options) error {
	tiles, groups, err := c.Standing(deal)
	if err != nil {
		return err
	}
	position, err := c.Position(deal)
	if err != nil {
		return err
	}
	marks := position.Marks.Moved(position.Tiles, tiles)
	if marks.Goals() == nil && position.Marks.Goals() != nil && !deal.Rules.HasTray() {
		return errors.New("it has no goals left")
	}
	if deal.Rules.HasTray() {
		if err := r.measureTray(c, deal, position, o); err != nil {
			return err
		}
	}
	graph, err := rules.NewGraph(tiles)
	if err != nil {
		return err
	}
	p := player.NewUnder(graph, deal.Rules, marks)
	p.Sit(groups)
	games := cmp.Or(o.Games, 1000)
	source := random.New(o.Seed, random.Hash("rate a deal"))
	played := 0
	tally := func(who player.Style) Share {
		const atATime = 50
		wins := 0
		for left := games; left > 0; left -= atATime {
			wins += p.Tally(who, source, min(left, atATime)).Wins
			played += min(left, atATime)
			if o.Progress != nil {
				o.Progress(played, 3*games)
			}
		}
		return share(wins, games)
	}
	r.RandomWins = tally(player.Random)
	r.CarefulWins = tally(player.Careful)
	poll := p.Poll(source, (games+player.CrowdSize-1)/player.CrowdSize)
	r.CrowdWins, r.WeakWins, r.StrongWins = shareOf(poll.All()), shareOf(poll.Weak()), shareOf(poll.Strong())
	if r.Tray != nil {
		return nil
	}
	found := replay.New(tiles).Marked(marks).Fairness(groups)
	r.Fair = found.Fair
	switch found.Fair {
	case boards.Yes:
		r.Depth = &found.Depth
	case boards.No:
		r.FirstGuess = &Guess{Move: (len(tiles)-found.Left)/2 + 1, Tiles: found.Left}
	}
	return nil
}

func (r *DealReport) measureTray(c *pack.Contents, deal *pack.Deal, p gen.Position, o Options) error {
	groups := c.Matcher.Groups(p.Faces)
	solver, err := c.Solver(deal)
	if err = cmp.Or(err, faces.CheckSets(p.Faces, groups, p.Rules.Match)); err != nil {
		return err
	}
	r.Tray = &Tray{Rules: deal.Rules}
	r.Bounds, err = solver.LeastSlots(groups, p.Held, o.Budget)
	// A deal's own picks may need fewer slots than the search found in its time.
	checker := replay.New(p.Tiles).Marked(p.Marks)
	for tray := p.Rules; deal.Picks != nil && tray.Slots >= r.Bounds.AtLeast; tray.Slots-- {
		if checker.SolvesTray(tray, deal.Picks, groups, p.Held) == nil {
			r.Bounds.AtMost = min(cmp.Or(r.Bounds.AtMost, tray.Slots), tray.Slots)
		}
	}
	r.LeastSlots = r.Bounds.Exact()
	return err
}

// String puts the rating into a line.
func (r *DealReport) String() string {
	fairness := "whether it is fair is undecided"
	switch {
	case r.Tray != nil:
		fairness = r.Tray.String()
	case r.Depth != nil:
		fairness = fmt.Sprintf("fair, depth %d", *r.Depth)
	case r.FirstGuess != nil:
		fairness = fmt.Sprintf("not fair: the first guess is move %d, with %d tiles left",
			r.FirstGuess.Move, r.FirstGuess.Tiles)
	}
	return fmt.Sprintf("%s: random player wins %.0f%%, careful %.0f%%; %s; the crowd wins %.0f%% (weak %.0f%%, "+
		"strong %.0f%%)",
		r.Name, 100*r.RandomWins.Rate, 100*r.CarefulWins.Rate, fairness,
		100*r.CrowdWins.Rate, 100*r.WeakWins.Rate, 100*r.StrongWins.Rate)
}
