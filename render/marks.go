package render

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/render/internal/art"
	"github.com/mahsmith/mahsmith/render/scene"
)

// A mark's picture is the size of a tile's top, and goes over its face. A tileset replaces one by a picture of the
// same name, or all locks or all keys by mark-lock and mark-key.

// goalFace is drawn in our own art where a tileset has no picture of it, since scattered goals have it.
const goalFace = "gold"

var (
	lockNames   = []string{"red", "blue", "green", "yellow", "purple", "orange"}
	lockColours = []color.NRGBA{
		{204, 44, 44, 255}, {36, 98, 204, 255}, {24, 134, 72, 255}, {168, 132, 0, 255}, {134, 62, 186, 255},
		{222, 104, 12, 255},
	}
	white, gold, darkGold = color.NRGBA{255, 255, 255, 255}, color.NRGBA{250, 190, 30, 255},
		color.NRGBA{140, 84, 0, 255}
)

// MarkPictures lists the names of them all.
func MarkPictures() []string {
	names := []string{"mark-down", "mark-goal"}
	for _, colour := range lockNames {
		names = append(names, "mark-lock-"+colour, "mark-key-"+colour)
	}
	return names
}

// LockColours returns the colour that each lock and its keys are drawn in. A lock that is called by one of the six
// colours has it, and the others share out the rest in the order of their tiles.
func LockColours(marks boards.Marks) map[string]string {
	spare := slices.DeleteFunc(slices.Clone(lockNames), func(colour string) bool { return marks.Keys(colour) != nil })
	spare = append(spare, lockNames...)
	colours := map[string]string{}
	others := 0
	for _, m := range marks {
		for _, name := range []string{m.Key, m.Lock} {
			if slices.Contains(lockNames, name) {
				colours[name] = name
			} else if name != "" && colours[name] == "" {
				colours[name] = spare[others%len(spare)]
				others++
			}
		}
	}
	return colours
}

// PicturesOf returns, for each mark, the names of its pictures in the order in which they are drawn.
func PicturesOf(marks boards.Marks) [][]string {
	colours := LockColours(marks)
	all := make([][]string, len(marks))
	for i, m := range marks {
		all[i] = []string{}
		if m.Down {
			all[i] = append(all[i], "mark-down")
		}
		if m.Goal {
			all[i] = append(all[i], "mark-goal")
		}
		if m.Key != "" {
			all[i] = append(all[i], "mark-key-"+colours[m.Key])
		}
		if m.Lock != "" {
			all[i] = append(all[i], "mark-lock-"+colours[m.Lock])
		}
	}
	return all
}

// ownPicture returns the name under which a tileset has a mark's picture, or "".
func (k *kit) ownPicture(name string) string {
	studio, isStudio := k.faces.(*fileFaces)
	for _, candidate := range []string{name, name[:strings.LastIndex(name, "-")]} {
		if isStudio && candidate != "mark" && studio.pathOf(candidate) != "" && k.Check([]string{candidate}) == nil {
			return candidate
		}
	}
	return ""
}

// mark draws a badge small in a corner, beside a face, or else large in the middle.
func (k *kit) mark(name string, isLarge bool) *scene.Sprite {
	type key struct {
		name    string
		isLarge bool
	}
	return k.once(key{name, isLarge}, func(s *scene.Sprite) {
		w, h := k.size()
		if own := k.ownPicture(name); own != "" {
			k.faces.draw(k, own, s)
			s.Print.X, s.Print.Y, s.Print.Width, s.Print.Height = 0, 0, w, h
			return
		}
		place := func(x, y float64) func(scene.Path) scene.Path {
			if isLarge {
				return func(p scene.Path) scene.Path { return p.Scaled(1.35, 1.35).At(w/2, h/2) }
			}
			return func(p scene.Path) scene.Path { return p.Scaled(0.85, 0.85).At(x, y) }
		}
		rim := func(c color.NRGBA) {
			add(s, c, slices.Concat(scene.Box(w-2, h-2, 6), scene.Box(w-9, h-9, 3).Hole()).At(w/2, h/2))
		}
		kind, colour, _ := strings.Cut(strings.TrimPrefix(name, "mark-"), "-")
		number := slices.Index(lockNames, colour)
		switch kind {
		case "down":
			add(s, k.Back, scene.Box(w-1.5, h-1.5, 6).At(w/2, h/2))
			add(s, mix(k.Back, k.Tile, 0.55),
				art.Lattice().Scaled(min(1, h/art.Height), min(1, h/art.Height)).At(w/2, h/2))
		case "goal":
			rim(gold)
			addOutlined(s, place(w-14, 14), art.Star(), darkGold, gold)
		case "key":
			outline, x, y := art.Key()
			at := place(w/2-8, h-13)
			addOutlined(s, at, outline, white, lockColours[number])
			add(s, white, at(art.Signs()[number].At(x, y)))
		case "lock":
			outline, x, y := art.Padlock()
			at := place(w-16, h-18)
			add(s, faint(lockColours[number], 0.2), scene.Box(w-2, h-2, 6).At(w/2, h/2))
			rim(lockColours[number])
			addOutlined(s, at, outline, white, lockColours[number])
			add(s, white, at(art.Signs()[number].At(x, y)))
		}
	})
}

// addOutlined draws an edge by laying a shape down eight times around its place.
func addOutlined(s *scene.Sprite, at func(scene.Path) scene.Path, shape scene.Path, edge, fill color.NRGBA) {
	for eighth := range 8 {
		y, x := math.Sincos(float64(eighth) * math.Pi / 4)
		add(s, edge, at(shape.At(2*x, 2*y)))
	}
	add(s, fill, at(shape))
}

func (k *kit) drawGoalFace(s *scene.Sprite) {
	w, h := k.size()
	at := func(p scene.Path) scene.Path {
		scale := min(1, h/art.Height)
		return p.At(-art.Width/2, -art.Height/2).Scaled(scale, scale).At(w/2, h/2)
	}
	boat, mound, gleam := art.Ingot()
	addOutlined(s, at, mound, darkGold, mix(gold, white, 0.3))
	addOutlined(s, at, boat, darkGold, gold)
	add(s, mix(gold, white, 0.6), at(gleam))
}

// marksOf returns what goes on a tile's top besides a dealt face. A lock is drawn only while it is shut.
func (v *view) marksOf(tile int) (sprites []*scene.Sprite) {
	m := v.Marks.Of(tile)
	names := v.markPictures[tile]
	isGone := func(key int) bool { return v.Faces != nil && v.Faces[key] == faces.Gone }
	if m.Lock != "" && !slices.ContainsFunc(v.Marks.Keys(m.Lock), func(key int) bool { return !isGone(key) }) {
		names = names[:len(names)-1]
	}
	showsFace := !m.Down && (v.Faces != nil || m.Face != "" && v.Check([]string{m.Face}) == nil)
	if showsFace && v.Faces == nil {
		sprites = append(sprites, v.face(m.Face))
	}
	badges := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "mark-down" })
	for _, name := range names {
		sprites = append(sprites, v.mark(name, !showsFace && len(badges) == 1))
	}
	return sprites
}

// buriedMarks points out, on a board without faces, the goals, keys and locks that lie under other tiles.
func (v *view) buriedMarks(over scene.Group) (groups []scene.Group) {
	const scale = 0.6
	w, h := v.size()
	for _, m := range v.Marks {
		t := v.Tiles[m.Tile]
		top := t
		for _, other := range v.Tiles {
			if other.Covers(t) {
				top.Z = max(top.Z, other.Z)
			}
		}
		names := v.markPictures[m.Tile]
		if v.Faces != nil || top == t || len(names) == 0 || names[len(names)-1] == "mark-down" {
			continue
		}
		x, y := v.Corner(top)
		groups = append(groups, scene.Group{
			X:     over.X + (float64(x)+w*(1-scale)/2)*over.Scale,
			Y:     over.Y + (float64(y)+h*(1-scale)/2)*over.Scale,
			Scale: scale * over.Scale,
			Items: []scene.Item{{Sprite: v.tile(look{line: 1.5}, v.Tile)}, {Sprite: v.mark(names[len(names)-1], true)}},
		})
	}
	return groups
}

// MarkFrames draws each of MarkPictures, and the face of scattered goals unless it is listed, in frames like those
// of DeckFrames.
func MarkFrames(o Options, listed []string, bare bool) ([]Frame, error) {
	frames, err := DeckFrames(o, []string{goalFace}, bare)
	if err != nil {
		return nil, err
	}
	model := frames[0]
	frames = frames[:1]
	k := newKit(o)
	for _, name := range MarkPictures() {
		s := *model.Scene
		s.Title, s.Groups = name, slices.Clone(s.Groups)
		s.Groups[0].Items = []scene.Item{{Sprite: k.mark(name, false)}}
		frames = append(frames, Frame{Name: name, Scene: &s, Tile: model.Tile})
	}
	return slices.DeleteFunc(frames, func(f Frame) bool { return slices.Contains(listed, f.Name) }), nil
}

// trayPlaces are in a row under the board. There are none without a tray, or without faces.
func (v *view) trayPlaces() (places []boards.Tile) {
	low, high := boards.Bounds(v.Tiles)
	for slot := 0; v.Faces != nil && slot < v.Rules.Slots; slot++ {
		places = append(places, boards.Tile{X: (low.X+high.X)/2 + 1 - v.Rules.Slots + 2*slot, Y: high.Y + 3})
	}
	return places
}

func (v *view) traySprites(slot int, scale float64) []*scene.Sprite {
	if slot < len(v.Tray) {
		return v.dealt(look{lineFor(scale), true}, v.Tile, v.Tray[slot])
	}
	type key struct{}
	return []*scene.Sprite{v.once(key{}, func(s *scene.Sprite) {
		w, h := v.size()
		add(s, faint(cmp.Or(v.Back, v.Shadow), 0.3),
			scene.Box(w-6, h-4, 6).At(w/2+float64(v.DepthX), h/2+float64(v.DepthY)))
	})}
}
