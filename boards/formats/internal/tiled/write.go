package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	stdimage "image"
	"image/color"
	"image/draw"
	"image/png"
	"regexp"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
)

// A cell is half a tile each way, so that a designer can paint a tile wherever one may lie.
const cellWidth, cellHeight = 24, 32

// The pictures that a written map names. They lie beside it.
const (
	PlainPicture  = "mahsmith-tile.png"
	MarkedPicture = "mahsmith-marked-tile.png"
)

// Picture draws PlainPicture or MarkedPicture.
func Picture(name string) []byte {
	face := color.RGBA{0xf7, 0xf1, 0xde, 0xff}
	if name == MarkedPicture {
		face = color.RGBA{0xf2, 0xc9, 0x5c, 0xff}
	}
	edge := color.RGBA{0x5a, 0x4a, 0x32, 0xff}
	picture := stdimage.NewPaletted(stdimage.Rect(0, 0, 2*cellWidth, 2*cellHeight), color.Palette{edge, face})
	draw.Draw(picture, stdimage.Rect(1, 1, 2*cellWidth-3, 2*cellHeight-3), stdimage.NewUniform(face), stdimage.Point{},
		draw.Src)
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // a buffer takes it all
	return out.Bytes()
}

// JSON writes a board as a map. The meta of its marks is left out.
func JSON(b *boards.Board) ([]byte, error) {
	out, err := json.Marshal(mapOf(b))
	return append(out, '\n'), err
}

// TMX is JSON in Tiled's other form.
func TMX(b *boards.Board) ([]byte, error) {
	out, err := xml.MarshalIndent(mapOf(b), "", " ")
	out = emptyProperties.ReplaceAll(out, nil)
	return slices.Concat([]byte(xml.Header), bytes.ReplaceAll(out, []byte(",&#xA;"), []byte(",\n")), []byte("\n")), err
}

var emptyProperties = regexp.MustCompile(`\n *<properties></properties>`)

// MarshalXML gives the cells their own element.
func (l layer) MarshalXML(encoder *xml.Encoder, _ xml.StartElement) error {
	return encoder.EncodeElement(struct {
		Name       string     `xml:"name,attr"`
		Width      int        `xml:"width,attr"`
		Height     int        `xml:"height,attr"`
		Properties properties `xml:"properties>property"`
		Data       data       `xml:"data"`
	}{l.Name, l.Width, l.Height, l.Properties, l.data}, xml.StartElement{Name: xml.Name{Local: "layer"}})
}

func mapOf(b *boards.Board) *tileMap {
	_, high := boards.Bounds(b.Tiles)
	m := &tileMap{
		Type: "map", Orientation: "orthogonal",
		Width: high.X + 2, Height: high.Y + 2, TileWidth: cellWidth, TileHeight: cellHeight,
	}
	for _, field := range [][2]string{{"name", b.Name}, {"author", b.Author}, {"category", b.Category}} {
		if field[1] != "" {
			m.Properties = append(m.Properties, newProperty(field[0], field[1]))
		}
	}
	if len(b.Marks) > 0 {
		m.Properties = append(m.Properties, newProperty("marks", "face,down,goal,lock,key"))
	}
	set := tileset{FirstGID: 1, Name: "mahsmith", TileWidth: 2 * cellWidth, TileHeight: 2 * cellHeight}
	set.gidOf(boards.Mark{})
	gids := make([][]uint32, b.Layers())
	for z := range gids {
		gids[z] = make([]uint32, m.Width*m.Height)
	}
	for i, t := range b.Tiles {
		gids[t.Z][(t.Y+1)*m.Width+t.X] = set.gidOf(b.Marks.Of(i))
	}
	m.Tilesets = []tileset{set}
	for z := range gids {
		l := layer{
			Type: "tilelayer", Name: fmt.Sprint("Layer ", z+1), Width: m.Width, Height: m.Height,
			Opacity: 1, Visible: new(true), data: dataOf(gids[z], m.Width),
		}
		if z > 0 && slices.Max(gids[z-1]) == 0 { // a reader skips an empty layer
			l.Properties = properties{newProperty("z", z)}
		}
		m.Layers = append(m.Layers, l)
	}
	return m
}

// gidOf returns the tile of the set that stands for a mark, and adds one if it must.
func (s *tileset) gidOf(m boards.Mark) uint32 {
	t := tile{ID: uint32(len(s.Tiles)), ImageName: PlainPicture}
	for _, p := range []property{
		newProperty("face", m.Face), newProperty("down", m.Down), newProperty("goal", m.Goal),
		newProperty("lock", m.Lock), newProperty("key", m.Key),
	} {
		if p.Value != "" && p.Value != false {
			t.Properties = append(t.Properties, p)
			t.ImageName = MarkedPicture
		}
	}
	t.Image = &image{t.ImageName}
	known := slices.IndexFunc(s.Tiles, func(other tile) bool { return slices.Equal(other.Properties, t.Properties) })
	if known >= 0 {
		return s.FirstGID + uint32(known)
	}
	s.Tiles = append(s.Tiles, t)
	return s.FirstGID + t.ID
}

func dataOf(gids []uint32, width int) data {
	var rows []string
	for row := range slices.Chunk(gids, width) {
		rows = append(rows, strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ","))
	}
	text := strings.Join(rows, ",\n")
	return data{Encoding: "csv", cells: cells{Text: text, JSON: json.RawMessage("[" + text + "]")}}
}
