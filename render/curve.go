package render

import (
	"bytes"
	"fmt"
	"slices"

	svg "github.com/ajstarks/svgo"

	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/player"
)

// The curve's size and its plot's place in it.
const (
	curveWidth, curveHeight = 1100, 370
	plotLeft, plotTop       = 48, 46
	plotWidth, plotHeight   = curveWidth - 2*plotLeft, curveHeight - plotTop - 30
)

// The styles of what it shows.
const (
	aimStyle       = `fill="none" stroke="currentColor" stroke-width="1.5" opacity=".7"`
	sizeStyle      = `fill="#c98a3c" opacity=".16"`
	bandStyle      = `fill="#2a9d74" opacity=".25"`
	simulatedStyle = `fill="#2a9d74"`
	realStyle      = `fill="#d0457a"`
)

type curve struct {
	*svg.SVG
	*campaign.Campaign
	length, mostTiles int
	radius            int
	legendX           int
}

// CampaignCurve plots each level's win rate over its aim and its size, with the crowd's range and real players'
// results where there are any. It is an SVG element in the page's text colour. A level's point links to #level-N.
func CampaignCurve(c *campaign.Campaign) []byte {
	picture, _ := CampaignCurveFor(c, 0, 0)
	return picture
}

// CampaignCurveFor is CampaignCurve with axes that have room for so many levels and tiles at least. It also returns
// the tiles at the top of the plot.
func CampaignCurveFor(c *campaign.Campaign, length, tiles int) (picture []byte, mostTiles int) {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`class="curve" viewBox="0 0 %d %d" data-plot="%d %d %d %d" font-size="13" fill="currentColor">`,
		curveWidth, curveHeight, plotLeft, plotTop, plotWidth, plotHeight)
	length = max(length, len(c.Levels), 1)
	for _, level := range c.Levels {
		tiles = max(tiles, len(level.Board.Tiles))
	}
	mostTiles = max((tiles+19)/20*20, 20)
	plot := curve{svg.New(&out), c, length, mostTiles, min(max(500/length, 2), 5), plotLeft}
	plot.drawAxesAndSizes()
	if c.Player == player.Crowd.String() || c.Fit != nil {
		plot.drawBand()
	}
	plot.drawAims()
	plot.drawSimulated()
	if slices.ContainsFunc(c.Levels, func(l campaign.Level) bool { return l.Real.Attempts > 0 }) {
		plot.drawReal()
	}
	plot.End()
	return out.Bytes(), mostTiles
}

// x counts in half levels.
func (c *curve) x(halves int) int { return plotLeft + halves*plotWidth/(2*c.length) }

func plotY(value, most int) int { return plotTop + plotHeight - value*plotHeight/most }

// legend writes an entry's words, and returns the middle of the place for its sample.
func (c *curve) legend(words string) (x, y int) {
	const line, letterWidth = 18, 7
	x = c.legendX + 9
	c.Text(x+16, line+4, words)
	c.legendX += 48 + letterWidth*len(words)
	return x, line
}

func (c *curve) drawAxesAndSizes() {
	mostTiles := c.mostTiles
	for quarter := range 5 {
		y := plotY(quarter, 4)
		c.Line(plotLeft, y, plotLeft+plotWidth, y, `stroke="currentColor" opacity=".15"`)
		c.Text(plotLeft-8, y+4, fmt.Sprint(25*quarter, "%"), `text-anchor="end"`)
		c.Text(plotLeft+plotWidth+8, y+4, fmt.Sprint(mostTiles*quarter/4), `fill="#b07a34"`)
	}
	xs, ys := []int{plotLeft}, []int{plotY(0, 1)}
	for i, level := range c.Levels {
		size := plotY(len(level.Board.Tiles), mostTiles)
		xs = append(xs, c.x(2*i), c.x(2*i+2))
		ys = append(ys, size, size)
	}
	labelEvery := max(1, (c.length+49)/50*5*min(c.length/21, 1))
	for number := 1; number <= c.length; number++ {
		if number%labelEvery == 0 || number == 1 {
			c.Text(c.x(2*number-1), curveHeight-8, fmt.Sprint(number), `text-anchor="middle"`)
		}
	}
	c.Polygon(append(xs, c.x(2*len(c.Levels))), append(ys, plotY(0, 1)), sizeStyle)
	x, y := c.legend("Tiles, on the right")
	c.Rect(x-9, y-6, 18, 12, sizeStyle)
}

func (c *curve) drawBand() {
	const gamesEach = 10
	for i, poll := range c.Polls(gamesEach, 0) {
		weak, strong := plotY(poll.Weak().Rate(), player.Scale), plotY(poll.Strong().Rate(), player.Scale)
		c.Roundrect(c.x(2*i+1)-c.radius, min(weak, strong), 2*c.radius, max(weak-strong, strong-weak),
			c.radius, c.radius, bandStyle)
	}
	x, y := c.legend("The crowd, from weak to strong")
	c.Roundrect(x-4, y-9, 8, 18, 4, 4, bandStyle)
}

func (c *curve) drawAims() {
	var xs, ys []int
	for i, level := range c.Levels {
		xs = append(xs, c.x(2*i+1))
		ys = append(ys, plotY(level.WinRate, 100))
	}
	if xs != nil {
		c.Polyline(xs, ys, aimStyle)
	}
	x, y := c.legend("Aim")
	c.Line(x-9, y, x+9, y, aimStyle)
}

func (c *curve) drawSimulated() {
	for i, level := range c.Levels {
		c.Link(fmt.Sprint("#level-", level.Number),
			fmt.Sprintf("Level %d: %d tiles, won %d%%", level.Number, len(level.Board.Tiles), level.Measured()))
		c.Circle(c.x(2*i+1), plotY(level.Measured(), 100), c.radius, simulatedStyle)
		c.LinkEnd()
	}
	who := "the " + c.Player + " player"
	if c.Player == player.Crowd.String() {
		who = "the crowd"
	}
	x, y := c.legend("Won by " + who)
	c.Circle(x, y, 5, simulatedStyle)
}

func (c *curve) drawReal() {
	diamond := func(x, y, reach int) {
		c.Polygon([]int{x - reach, x, x + reach, x}, []int{y, y - reach, y, y + reach}, realStyle)
	}
	for i, level := range c.Levels {
		if result := level.Real; result.Attempts > 0 {
			c.Group(`class="real"`)
			c.Title(fmt.Sprintf("Level %d: real players won %d of %d", level.Number, result.Wins, result.Attempts))
			diamond(c.x(2*i+1), plotY(result.Percent(), 100), c.radius+2)
			c.Gend()
		}
	}
	x, y := c.legend("Won by real players")
	diamond(x, y, 7)
}
