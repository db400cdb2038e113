// Package gamekit writes what a shipping game needs at run time: the rules in JavaScript and C#, and a game to
// start from.
package gamekit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/render"
)

// Parts are what can be written. The example needs the module, and gets it.
var Parts = []string{"example", "module", "csharp"}

// A Request asks for a folder to hold the game.
type Request struct {
	render.Request          // Out is the folder, and Size the height of a tile
	Parts          []string // all if nil
	Title          string
	ID             string   // under which players' progress is kept; if empty, the one in Out or else the title
	Daily          string   // the calendar's folder as the page reaches it, or "" for none
	Campaign       string   // and the campaign's
	Faces          []string // that the example must be able to show; the 42 if nil

	// Campaigns, if there are any, are listed in place of the one above.
	Campaigns []Campaign
	DailyArt  *Art // if the calendar has its own
}

// A Campaign is one that the example offers, always or as an event between two dates.
type Campaign struct {
	Name  string `json:"name"`
	Title string `json:"title,omitempty"`
	Path  string `json:"path"` // its folder, as the page reaches it
	From  string `json:"from,omitempty"`
	Until string `json:"until,omitempty"` // its last day
	Art   *Art   `json:"-"`               // if it has its own
}

// Art is the look of one campaign or calendar, and the faces that it has.
type Art struct {
	render.Options
	Faces []string
}

const (
	settingsName   = "game.json"
	settingsFormat = "mahsmith-game"
)

type settings struct {
	Format   string            `json:"format"`
	Version  int               `json:"version"`
	ID       string            `json:"id,omitempty"`
	Title    string            `json:"title"`
	Daily    string            `json:"daily,omitempty"`
	Campaign string            `json:"campaign,omitempty"`
	Tiles    string            `json:"tiles"`
	Names    map[string]string `json:"names"`

	Campaigns  []listedCampaign `json:"campaigns,omitempty"`
	DailyTiles string           `json:"daily_tiles,omitempty"`
}

type listedCampaign struct {
	Campaign
	Tiles string `json:"tiles,omitempty"`
}

func (r Request) wants(part string) bool { return r.Parts == nil || slices.Contains(r.Parts, part) }

// Write replaces a file that differs from ours only with Force, since a studio may have made it its own. It names
// each in kept, and writes the rest.
func Write(r Request) (done batch.Outcome, kept []string, err error) {
	sources := r.Sources()
	if r.wants("example") {
		sources[settingsName], done, err = r.drawTiles()
		if err != nil {
			return done, nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		path := filepath.Join(r.Out, name)
		if files.CheckVacant(path, sources[name]) != nil && !r.Force && !isSettings(path) {
			kept = append(kept, path)
			continue
		}
		changed, err := files.Write{}.Bytes(path, sources[name])
		if err != nil {
			return done, kept, err
		}
		done.Saved(path, changed)
	}
	return done, kept, nil
}

func settingsAt(path string) (s settings) {
	data, _ := files.Read(path) // one that can't be read is not ours
	if json.Unmarshal(data, &s) != nil || s.Format != settingsFormat {
		return settings{}
	}
	return s
}

func isSettings(path string) bool { return settingsAt(path).Format != "" }

// idIn returns the id of the game in a folder, or "". It outlives a change of title.
func idIn(dir string) string { return settingsAt(filepath.Join(dir, settingsName)).ID }

// drawTiles draws the game's tile sheets, and returns the contents of the settings file that names them.
func (r Request) drawTiles() (_ []byte, done batch.Outcome, err error) {
	s := settings{
		Format:   settingsFormat,
		Version:  1,
		ID:       cmp.Or(r.ID, idIn(r.Out), r.Title, "Mahjong"),
		Title:    cmp.Or(r.Title, "Mahjong"),
		Daily:    r.Daily,
		Campaign: r.Campaign,
		Names:    map[string]string{},
	}
	draw := func(stem string, art *Art) string {
		if art == nil || err != nil {
			return ""
		}
		for _, face := range art.Faces {
			s.Names[face] = faces.Name(face)
		}
		err = r.drawSheet(stem, *art, &done)
		return stem + ".json"
	}
	if r.Faces == nil {
		r.Faces = faces.All()
	}
	s.Tiles = draw("tiles", &Art{r.Options, r.Faces})
	s.DailyTiles = draw("daily-tiles", r.DailyArt)
	for i, c := range r.Campaigns {
		s.Campaigns = append(s.Campaigns, listedCampaign{c, draw(fmt.Sprintf("campaign-%d-tiles", i+1), c.Art)})
	}
	data, _ := json.MarshalIndent(s, "", " ") // every field can be encoded
	return append(data, '\n'), done, err
}

func (r Request) drawSheet(stem string, art Art, done *batch.Outcome) error {
	const tileHeight, usualTexture = 184, 4096
	sheet := render.FacesRequest{Request: r.Request, Faces: art.Faces}
	sheet.Options = art.Options
	sheet.Out = filepath.Join(r.Out, stem+".png")
	sheet.Size = cmp.Or(r.Size, tileHeight)
	sheet.MaxTexture = cmp.Or(r.MaxTexture, usualTexture)
	if !r.Force && !files.Exists(filepath.Join(r.Out, stem+".json")) {
		if err := files.CheckVacant(sheet.Out, nil); err != nil {
			return err
		}
	}
	_, drawn, err := render.WriteFaces(sheet)
	done.Written = append(done.Written, drawn.Written...)
	done.Unchanged = append(done.Unchanged, drawn.Unchanged...)
	return err
}

// FindContent turns the folders of the calendar and the campaign, which default to those inside Out, into paths
// from the page, and takes the faces from their decks and from more. With neither there yet, the page looks for both.
func (r *Request) FindContent(more ...*faces.Deck) error {
	days := cmp.Or(r.Daily, filepath.Join(r.Out, "daily"))
	levels := cmp.Or(r.Campaign, filepath.Join(r.Out, "campaign"))
	hasDays := r.Daily != "" || files.Exists(filepath.Join(days, daily.IndexName))
	hasLevels := r.Campaign != "" || files.Exists(filepath.Join(levels, campaign.PackName))
	if hasDays || !hasLevels {
		r.Daily = files.Relative(r.Out, days)
	}
	if hasLevels || !hasDays {
		r.Campaign = files.Relative(r.Out, levels)
	}
	for _, dir := range []string{days, levels} {
		found, err := DecksIn(dir)
		if err != nil {
			return err
		}
		more = append(more, found...)
	}
	r.Faces = FacesOf(more...)
	return nil
}

// FacesOf returns every face of some decks, once and in order.
func FacesOf(decks ...*faces.Deck) (all []string) {
	for _, deck := range decks {
		if deck != nil {
			all = append(all, slices.Concat(deck.Groups()...)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

// DecksIn returns the decks that a calendar or a campaign was dealt from, or none for any other folder.
func DecksIn(dir string) ([]*faces.Deck, error) { return DecksBefore(dir, 0) }

// DecksBefore is DecksIn without the calendar files that begin on or after the date rebaked, since a rebake replaces
// those entirely. With 0 it leaves nothing out.
func DecksBefore(dir string, rebaked daily.Date) (decks []*faces.Deck, err error) {
	var paths []string
	if files.Exists(filepath.Join(dir, campaign.PackName)) {
		paths = append(paths, campaign.PackName)
	}
	if index, err := daily.ReadIndex(dir); err == nil {
		for _, f := range index.Files {
			if filepath.Ext(f.Path) == ".json" && (rebaked == 0 || f.First < rebaked) {
				paths = append(paths, f.Path)
			}
		}
	}
	for _, path := range paths {
		header, err := headerOf(filepath.Join(dir, path))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Join(dir, path), err)
		}
		for _, b := range header.Boards {
			decks = append(decks, header.Deck(b.Deck), &faces.Deck{Faces: b.Marks.Faces()})
		}
	}
	return decks, nil
}

func headerOf(path string) (*pack.Header, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, files.Cause(err)
	}
	defer file.Close()
	for entry, err := range pack.Entries(file) {
		if err != nil {
			return nil, err
		}
		return entry.Header, nil
	}
	return nil, pack.ErrNotAPack
}
