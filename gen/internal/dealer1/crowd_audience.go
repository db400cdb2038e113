package dealer1

import "github.com/mahsmith/mahsmith/gen/random"

// The two shares of an audience that are nobody in the crowd: those who win whatever the deal, as players with undo
// and shuffles do, and those who never finish it.
const (
	AlwaysWin = CrowdSize + iota
	NeverWin
)

// An Audience says how many players are like each person of the crowd. The zero value has one of each.
type Audience [CrowdSize + 2]int

var wholeCrowd = func() (a Audience) {
	for who := range CrowdSize {
		a[who] = 1
	}
	return a
}()

func (a *Audience) orWholeCrowd() *Audience {
	if *a == (Audience{}) {
		return &wholeCrowd
	}
	return a
}

func (a *Audience) size() (size int) {
	for _, share := range a {
		size += share
	}
	return size
}

// Reach is the lowest and the highest win rate that any deal could have.
func (a *Audience) Reach() Band {
	a = a.orWholeCrowd()
	return Band{scale * a[AlwaysWin] / a.size(), scale - scale*a[NeverWin]/a.size()}
}

// amongCrowd converts a win rate of the whole audience into that of the crowd alone, without those who always or never
// win.
func (a *Audience) amongCrowd(rate int) int {
	reach := a.Reach()
	return min(max((rate-reach.Low)*scale/max(reach.High-reach.Low, 1), 0), scale)
}

// repeats is how many games a person plays in a round, so that a large share is measured well enough.
func (a *Audience) repeats() (games [CrowdSize]int) {
	a = a.orWholeCrowd()
	size := a.size()
	for who := range games {
		games[who] = max(a[who]*CrowdSize/size, 1)
	}
	return games
}

// tallyOf combines each person's wins into one tally, weighted by their share of the audience. Person i has played
// rounds * repeats[i] games.
func (a *Audience) tallyOf(wins, repeats *[CrowdSize]int, rounds int) Tally {
	a = a.orWholeCrowd()
	sum := int64(a[AlwaysWin] * scale)
	for who, count := range wins {
		sum += int64(a[who]) * int64(count*scale/(rounds*repeats[who]))
	}
	return Tally{Games: scale, Wins: int(sum / int64(a.size()))}
}

// Tally divides the games among an audience in proportion to its counts. Play plays one game as a person and returns
// the tiles left; tiles is the size of the board.
func (a *Audience) Tally(source *random.Source, games, tiles int, play func(who int) int) (t Tally) {
	a = a.orWholeCrowd()
	size := a.size()
	offset := source.Below(size)
	who, passed := 0, a[0]
	for game := range games {
		for place := (game*size + offset) / games; place >= passed; passed += a[who] {
			who++
		}
		switch who {
		case AlwaysWin:
			t.Add(TallyOf(0))
		case NeverWin:
			t.Add(TallyOf(tiles))
		default:
			t.Add(TallyOf(play(who)))
		}
	}
	return t
}

// Random and Careful are the indices of those two players among the people. They are simulated as people when there is
// a tray or marks.
const (
	Random = CrowdSize + iota
	Careful
)

// Tally has the options' player play the given number of games.
func (o *Options) Tally(source *random.Source, games, tiles int, play func(who int) int) (t Tally) {
	if o.Crowd {
		return o.Audience.Tally(source, games, tiles, play)
	}
	who := Random
	if o.Careful {
		who = Careful
	}
	for range games {
		t.Add(TallyOf(play(who)))
	}
	return t
}
