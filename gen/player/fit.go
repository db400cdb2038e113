package player

import "math"

// An Outcome is how real players did on one deal, beside how the crowd does.
type Outcome struct {
	Poll           *Poll
	Attempts, Wins int
}

// FitAudience finds the mixture of the crowd's people that best explains some outcomes. With few attempts it stays
// near the crowd as it is.
//
// This is expectation maximisation. Each product is converted before it is added, which forbids a fused
// multiply-add, so that every processor gives the same audience.
func FitAudience(outcomes []Outcome) Audience {
	const rounds, priorAttempts = 600, 12
	var prior, shares [len(Audience{})]float64
	for who := range CrowdSize {
		prior[who] = 0.96 / CrowdSize
	}
	prior[AlwaysWin], prior[NeverWin] = 0.02, 0.02
	shares = prior
	rates := make([][len(shares)]float64, len(outcomes))
	for i, o := range outcomes {
		for who, t := range o.Poll {
			rates[i][who] = float64(t.Wins) / float64(t.Games)
		}
		rates[i][AlwaysWin] = 1
	}
	for range rounds {
		var credit [len(shares)]float64
		total := float64(priorAttempts)
		for i, o := range outcomes {
			expected := 0.0
			for who, share := range shares {
				expected += float64(share * rates[i][who])
			}
			weight := o.weight()
			won := float64(weight * float64(o.Wins) / float64(o.Attempts))
			perWin, perLoss := won/expected, (weight-won)/(1-expected)
			for who, rate := range rates[i] {
				credit[who] += float64(perWin*rate) + float64(perLoss*(1-rate))
			}
			total += weight
		}
		for who := range shares {
			shares[who] = (float64(shares[who]*credit[who]) + float64(priorAttempts*prior[who])) / total
		}
	}
	var a Audience
	for who, share := range shares {
		a[who] = int(math.Round(MostAlike * share))
	}
	return a
}

// weight grows with the attempts, up to a limit. No mixture fits a deal exactly, and the early levels, with their many
// attempts, must not outweigh the rest.
func (o Outcome) weight() float64 {
	const mostWeight = 100
	return mostWeight * float64(o.Attempts) / float64(o.Attempts+mostWeight)
}

// Miss is the mean distance of the outcomes' win rates from those that predict gives, in wins per Scale games.
// Outcomes with few attempts count for less.
func Miss(outcomes []Outcome, predict func(i int) int) int {
	var sum, total float64
	for i, o := range outcomes {
		sum += float64(o.weight() * math.Abs(Scale*float64(o.Wins)/float64(o.Attempts)-float64(predict(i))))
		total += o.weight()
	}
	return int(math.Round(sum / total))
}

// LeftOutMiss is the Miss when each fifth of the outcomes is predicted by a fit to the other four.
func LeftOutMiss(outcomes []Outcome) int {
	var fits [5]Audience
	for part := range fits {
		var others []Outcome
		for i, o := range outcomes {
			if i%len(fits) != part {
				others = append(others, o)
			}
		}
		fits[part] = FitAudience(others)
	}
	return Miss(outcomes, func(i int) int { return fits[i%len(fits)].Rate(outcomes[i].Poll) })
}
