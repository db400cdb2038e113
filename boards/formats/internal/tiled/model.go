// Package tiled reads and writes the maps of the editor Tiled, as TMX and as JSON.
package tiled

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
)

// One set of types serves both forms. Where they differ, a field has a tag for one form only.

type tileMap struct {
	XMLName     xml.Name   `json:"-" xml:"map"`
	Type        string     `json:"type" xml:"-"`
	Orientation string     `json:"orientation" xml:"orientation,attr"`
	Width       int        `json:"width" xml:"width,attr"`
	Height      int        `json:"height" xml:"height,attr"`
	TileWidth   float64    `json:"tilewidth" xml:"tilewidth,attr"`
	TileHeight  float64    `json:"tileheight" xml:"tileheight,attr"`
	Properties  properties `json:"properties,omitempty" xml:"properties>property"`
	Tilesets    []tileset  `json:"tilesets" xml:"tileset"`
	Layers      []layer    `json:"layers" xml:",any"`
}

type tileset struct {
	FirstGID   uint32  `json:"firstgid" xml:"firstgid,attr"`
	Name       string  `json:"name" xml:"name,attr"`
	TileWidth  float64 `json:"tilewidth" xml:"tilewidth,attr"`
	TileHeight float64 `json:"tileheight" xml:"tileheight,attr"`
	Alignment  string  `json:"objectalignment,omitempty" xml:"objectalignment,attr,omitempty"`
	Tiles      []tile  `json:"tiles" xml:"tile"`
	Source     string  `json:"source,omitempty" xml:"source,attr,omitempty"` // the file that has all the rest
	Offset     *offset `json:"tileoffset,omitempty" xml:"tileoffset"`
}

type offset struct {
	X float64 `json:"x" xml:"x,attr"`
	Y float64 `json:"y" xml:"y,attr"`
}

type tile struct {
	ID         uint32     `json:"id" xml:"id,attr"`
	Type       string     `json:"type,omitempty" xml:"type,attr,omitempty"`
	Class      string     `json:"class,omitempty" xml:"class,attr,omitempty"`
	Properties properties `json:"properties,omitempty" xml:"properties>property"`
	ImageName  string     `json:"image,omitempty" xml:"-"`
	Image      *image     `json:"-" xml:"image"`
}

type image struct {
	Source string `xml:"source,attr"`
}

type layer struct {
	Type       string     `json:"type" xml:"-"`
	Name       string     `json:"name" xml:"name,attr"`
	Width      int        `json:"width" xml:"width,attr"`
	Height     int        `json:"height" xml:"height,attr"`
	Opacity    float64    `json:"opacity" xml:"-"`
	Visible    *bool      `json:"visible" xml:"visible,attr"`
	OffsetX    float64    `json:"offsetx,omitempty" xml:"offsetx,attr,omitempty"`
	OffsetY    float64    `json:"offsety,omitempty" xml:"offsety,attr,omitempty"`
	Properties properties `json:"properties,omitempty" xml:"properties>property"`
	Objects    []object   `json:"objects,omitempty" xml:"object"`
	Layers     []layer    `json:"layers,omitempty" xml:",any"`
	XMLData    *data      `json:"-" xml:"data"`
	data       `xml:"-"`
}

// content returns a layer's cells, which TMX has in an element of their own.
func (l layer) content() data { return *cmp.Or(l.XMLData, &l.data) }

// data is the cells of a layer. A map without bounds has them in chunks.
type data struct {
	Encoding    string  `json:"encoding,omitempty" xml:"encoding,attr,omitempty"`
	Compression string  `json:"compression,omitempty" xml:"compression,attr,omitempty"`
	Chunks      []chunk `json:"chunks,omitempty" xml:"chunk"`
	cells
}

type chunk struct {
	X      int `json:"x" xml:"x,attr"`
	Y      int `json:"y" xml:"y,attr"`
	Width  int `json:"width" xml:"width,attr"`
	Height int `json:"height" xml:"height,attr"`
	cells
}

type cells struct {
	JSON  json.RawMessage `json:"data,omitempty" xml:"-"`
	Text  string          `json:"-" xml:",chardata"`
	Tiles []object        `json:"-" xml:"tile"`
}

type object struct {
	ID         int        `json:"id" xml:"id,attr"`
	GID        uint32     `json:"gid" xml:"gid,attr"`
	Name       string     `json:"name" xml:"name,attr"`
	Type       string     `json:"type" xml:"type,attr"`
	Class      string     `json:"class" xml:"class,attr"`
	Template   string     `json:"template" xml:"template,attr"`
	X          float64    `json:"x" xml:"x,attr"`
	Y          float64    `json:"y" xml:"y,attr"`
	Width      float64    `json:"width" xml:"width,attr"`
	Height     float64    `json:"height" xml:"height,attr"`
	Rotation   float64    `json:"rotation" xml:"rotation,attr"`
	Properties properties `json:"properties" xml:"properties>property"`
	Text       *struct{}  `json:"text" xml:"text"`
	Visible    *bool      `json:"visible,omitempty" xml:"visible,attr"`
}

type property struct {
	Name  string `json:"name" xml:"name,attr"`
	Type  string `json:"type" xml:"type,attr"`
	Value any    `json:"value" xml:"-"`
	Text  string `json:"-" xml:"value,attr"`
}

func newProperty(name string, value any) property {
	return property{Name: name, Type: fmt.Sprintf("%T", value), Value: value, Text: fmt.Sprint(value)}
}

type properties []property

func (list properties) addTo(values map[string]string) map[string]string {
	for _, p := range list {
		values[p.Name] = p.Text
		if p.Value != nil {
			values[p.Name] = fmt.Sprint(p.Value)
		}
	}
	return values
}
