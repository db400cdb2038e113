package render

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"path/filepath"

	svg "github.com/ajstarks/svgo"

	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/campaign"
)

// WriteCampaign draws a campaign into the folder r.Out: the sprite sheet grid.png, with an atlas by board id, and
// report.html. Size is that of a sprite.
func WriteCampaign(r Request, c *campaign.Campaign) (batch.Outcome, error) {
	const spriteSize, usualTexture = 160, 4096
	grid := GridRequest{Request: r, Boards: c.Boards(), Atlas: true}
	grid.Out = filepath.Join(r.Out, "grid.png")
	grid.Size = cmp.Or(r.Size, spriteSize)
	grid.MaxTexture = cmp.Or(r.MaxTexture, usualTexture)
	done, err := WriteGrid(grid)
	if err != nil {
		return done, err
	}
	page, err := CampaignHTML(c, r.Options)
	if err != nil {
		return done, err
	}
	return done, r.save(&done, filepath.Join(r.Out, "report.html"), page)
}

//go:embed campaign.html
var campaignPage string

// CampaignHTML writes the curve and every level as one page that needs no other file.
func CampaignHTML(c *campaign.Campaign, o Options) ([]byte, error) {
	const cellSize = 150
	type cell struct {
		campaign.Level
		Drawing template.HTML
	}
	page := struct {
		Player string
		Curve  template.HTML
		Cells  []cell
	}{Player: c.Player, Curve: template.HTML(CampaignCurve(c))}
	k := newKit(o)
	for _, level := range c.Levels {
		s, err := k.board(Picture{Board: level.Board}, o, cellSize, cellSize)
		if err != nil {
			return nil, err
		}
		s.Background.A = 0
		page.Cells = append(page.Cells, cell{level, template.HTML(s.Element())})
	}
	var out bytes.Buffer
	err := template.Must(template.New("campaign").Parse(campaignPage)).Execute(&out, page)
	return out.Bytes(), err
}

// CampaignCurve plots each level's win rate over its aim and its size, as an SVG element in the page's text colour.
// A level's point links to #level-N.
func CampaignCurve(c *campaign.Campaign) []byte {
	const width, height, side, top, bottom = 1100, 340, 48, 16, 30
	const plotWidth, plotHeight = width - 2*side, height - top - bottom
	mostTiles := 0
	for _, level := range c.Levels {
		mostTiles = max(mostTiles, (len(level.Board.Tiles)+19)/20*20)
	}
	xOf := func(edge int) int { return side + edge*plotWidth/(2*len(c.Levels)) } // in half levels
	yOf := func(value, most int) int { return top + plotHeight - value*plotHeight/most }
	var out bytes.Buffer
	canvas := svg.New(&out)
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`class="curve" `+
		`viewBox="0 0 %d %d" font-size="13" fill="currentColor">`, width, height)
	for quarter := range 5 {
		y := yOf(quarter, 4)
		canvas.Line(side, y, width-side, y, `stroke="currentColor" opacity=".15"`)
		canvas.Text(side-8, y+4, fmt.Sprint(25*quarter, "%"), `text-anchor="end"`)
		canvas.Text(width-side+8, y+4, fmt.Sprint(mostTiles*quarter/4), `fill="#b07a34"`)
	}
	xs, aims := []int{}, []int{}
	sizeXs, sizes := []int{side}, []int{yOf(0, 1)}
	labelEvery := max(1, (len(c.Levels)+49)/50*5*min(len(c.Levels)/21, 1))
	for i, level := range c.Levels {
		xs = append(xs, xOf(2*i+1))
		aims = append(aims, yOf(level.WinRate, 100))
		size := yOf(len(level.Board.Tiles), mostTiles)
		sizeXs = append(sizeXs, xOf(2*i), xOf(2*i+2))
		sizes = append(sizes, size, size)
		if level.Number%labelEvery == 0 || level.Number == 1 {
			canvas.Text(xs[i], height-8, fmt.Sprint(level.Number), `text-anchor="middle"`)
		}
	}
	canvas.Polygon(append(sizeXs, width-side), append(sizes, yOf(0, 1)), `fill="#c98a3c" opacity=".22"`)
	canvas.Polyline(xs, aims, `fill="none" stroke="currentColor" opacity=".55"`)
	for i, level := range c.Levels {
		canvas.Link(fmt.Sprint("#level-", level.Number),
			fmt.Sprintf("Level %d: %d tiles, won %d%%", level.Number, len(level.Board.Tiles), level.Measured()))
		canvas.Circle(xs[i], yOf(level.Measured(), 100), min(max(600/len(c.Levels), 2), 6), `fill="#2a9d74"`)
		canvas.LinkEnd()
	}
	canvas.End()
	return out.Bytes()
}
