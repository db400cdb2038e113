package player

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/gen/random"
)

// CrowdSize is the number of people in the crowd. They are numbered by skill, the weakest first.
const CrowdSize = dealer1.CrowdSize

func (p *Player) people() *dealer1.Crowd {
	if p.crowd == nil {
		p.crowd = dealer1.NewCrowd(p.graph, p.marks)
	}
	if !p.hasSat {
		p.crowd.Sit(p.groups)
		p.hasSat = true
	}
	return p.crowd
}

// TallyOf has one person of the crowd play the deal.
func (p *Player) TallyOf(who int, source *random.Source, games int) Tally {
	t := Tally{Games: games}
	for range games {
		left := p.leftBy(who, source)
		t.Wins += 1 - min(left, 1)
		t.Left += left
	}
	return t
}

// A Poll has the games of each person of the crowd.
type Poll [CrowdSize]Tally

// Poll has each person play the deal the given number of times.
func (p *Player) Poll(source *random.Source, games int) (poll Poll) {
	for who := range poll {
		poll[who] = p.TallyOf(who, source, games)
	}
	return poll
}

// All sums up the crowd's games.
func (p *Poll) All() Tally { return sum(p[:]) }

// Weak sums up those of its weakest quarter.
func (p *Poll) Weak() Tally { return sum(p[:CrowdSize/4]) }

// Strong sums up those of its strongest quarter.
func (p *Poll) Strong() Tally { return sum(p[CrowdSize*3/4:]) }

func sum(tallies []Tally) (all Tally) {
	for _, t := range tallies {
		all.Add(t)
	}
	return all
}

// An Audience is the crowd, fitted to a game's real players. It counts those who play like each person, then those
// who win any deal, and last those who finish none. The zero value is the crowd as it is.
type Audience [CrowdSize + 2]int

// The places of an audience's last two counts.
const (
	AlwaysWin = dealer1.AlwaysWin
	NeverWin  = dealer1.NeverWin
)

// MostAlike bounds each count of an audience.
const MostAlike = 1000

// ParseAudience reads the counts, with commas between them.
func ParseAudience(text string) (a Audience, err error) {
	err = a.UnmarshalText([]byte(text))
	return a, err
}

func (a Audience) String() string {
	if a == (Audience{}) {
		return ""
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint([len(a)]int(a)), "[]"), " ", ",")
}

// MarshalText returns what String does.
func (a Audience) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads what String returns.
func (a *Audience) UnmarshalText(text []byte) (err error) {
	*a = Audience{}
	if len(text) == 0 {
		return nil
	}
	counts := strings.Split(string(text), ",")
	if len(counts) != len(a) {
		return errAudience
	}
	for i, count := range counts {
		a[i], err = strconv.Atoi(count)
		if err != nil {
			return errAudience
		}
	}
	return a.Check()
}

var errAudience = errors.New("an audience is 66 whole numbers from 0 to 1000, as a campaign's fit gives them")

// Check refuses a count that is out of range.
func (a Audience) Check() error {
	for _, count := range a {
		if count < 0 || count > MostAlike {
			return errAudience
		}
	}
	return nil
}

// Reach returns the lowest and the highest rate that any deal could have, in wins per Scale games.
func (a Audience) Reach() (low, high int) {
	reach := (*dealer1.Audience)(&a).Reach()
	return reach.Low, reach.High
}

// Rate returns the wins per Scale games that the audience would have of a deal.
func (a Audience) Rate(poll *Poll) int {
	if a == (Audience{}) {
		return poll.All().Rate()
	}
	wins, size := a[AlwaysWin]*Scale, a[AlwaysWin]+a[NeverWin]
	for who, t := range poll {
		wins += a[who] * t.Rate()
		size += a[who]
	}
	return wins / size
}
