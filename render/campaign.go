package render

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"path/filepath"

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
		*campaign.Campaign
		Curve template.HTML
		Cells []cell
	}{Campaign: c, Curve: template.HTML(CampaignCurve(c))}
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
