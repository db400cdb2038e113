package campaign

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate"
)

// A board that was made from an icon has this tag, and then the icon's id. That is how a later run knows it.
const iconTag = "pictures"

var iconExtensions = []string{".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp"}

type icon struct {
	path, id string
	tiles    int // that would show it well
}

// newIcons lists those that no level shows yet.
func (p *planner) newIcons() (icons []*icon, err error) {
	dir := files.Beside(p.Home, p.Pictures)
	paths := map[string]string{}
	var faults []error
	files.Walk(dir, func(path string, err error) {
		id := boards.Slug(files.Stem(path))
		showsIt := func(b *boards.Board) bool { return slices.Equal(b.Tags, []string{iconTag, id}) }
		switch {
		case err != nil:
			faults = append(faults, fmt.Errorf("%s: %w", path, files.Cause(err)))
		case !slices.Contains(iconExtensions, strings.ToLower(filepath.Ext(path))):
		case paths[id] != "":
			faults = append(faults, fmt.Errorf("%s and %s would give two levels one name; rename or remove one",
				paths[id], path))
		default:
			paths[id] = path
			if !slices.ContainsFunc(p.boards(), showsIt) {
				icons = append(icons, &icon{path: path, id: id})
			}
		}
	})
	if len(paths)+len(faults) == 0 {
		p.warn("%s has no pictures", dir)
	}
	return icons, errors.Join(faults...)
}

// placeIcons assigns each new icon to the open level that is nearest its ideal size, and spreads the icons over the
// campaign as far as there is room.
func (p *planner) placeIcons() error {
	if p.Pictures == "" {
		return nil
	}
	icons, err := p.newIcons()
	if err != nil {
		return err
	}
	open := slices.DeleteFunc(slices.Clone(p.slots), func(s *slot) bool { return s.board != nil })
	if waiting := icons[min(len(open), len(icons)):]; len(waiting) > 0 {
		p.warn("no level is free for %s, such as %s; raise levels to %d, or free one with --reroll",
			spell.Count(len(waiting), "picture"), waiting[0].path, len(p.slots)+len(waiting))
		icons = icons[:len(open)]
	}
	var faults []error
	for _, i := range icons {
		picture, err := p.readIcon(i)
		if err == nil {
			i.tiles = invent.TilesFor(picture, p.frame())
			_, err = invent.New(invent.Request{Tiles: open[0].tiles, Silhouette: picture, Rules: p.rules()})
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", i.path, files.Cause(err)))
		}
	}
	slices.SortStableFunc(icons, func(a, b *icon) int { return b.tiles - a.tiles })
	for _, i := range icons {
		s := slices.MinFunc(open, func(a, b *slot) int { return p.iconCost(i, a) - p.iconCost(i, b) })
		s.icon = i
		open = slices.DeleteFunc(open, func(other *slot) bool { return other == s })
	}
	return errors.Join(faults...)
}

func (p *planner) readIcon(i *icon) (image.Image, error) {
	if p.ReadPicture == nil {
		return nil, errors.New("the request has no ReadPicture")
	}
	return p.ReadPicture(i.path)
}

func (p *planner) iconCost(i *icon, s *slot) int {
	const besideAnother = 8
	cost := max(s.tiles-i.tiles, 2*(i.tiles-s.tiles)) // too few tiles spoil a picture more than too many
	for _, other := range p.slots[max(s.number-2, 0):min(s.number+1, len(p.slots))] {
		if other.icon != nil {
			cost += besideAnother
		}
	}
	return cost
}

// fromIcon invents a board from the level's icon. It accepts a near twin of another level if it finds nothing else,
// since the studio has asked for this picture.
func (c *chooser) fromIcon(ctx context.Context, s *slot) (found *boards.Board, err error) {
	const tries = 8
	picture, err := c.readIcon(s.icon)
	if err != nil {
		return nil, err
	}
	inventor, err := invent.New(invent.Request{Tiles: s.tiles, Silhouette: picture, Frame: c.frame(), Rules: c.rules()})
	source := random.New(s.seed(), uint64(len(s.tried)))
	for try := 0; try < tries && inventor != nil; try++ {
		var b *boards.Board
		b, err = inventor.Board(ctx, random.Seed(source.Next()))
		if err != nil {
			break
		}
		if err = (validate.Options{House: c.House}).Board(b).Err(); err != nil {
			inventor.Layers = c.House.Layers.Most
			continue
		}
		b.ID, b.Tags = s.icon.id, []string{iconTag, s.icon.id}
		b.Name = boardfile.NameFor(files.Stem(s.icon.path))
		found = b
		if !c.isTaken(b) && !c.isElsewhere(b) && !c.wasThere(s, b) {
			break
		}
	}
	if found == nil {
		return nil, fmt.Errorf("%s: %w", s.icon.path, err)
	}
	return found, nil
}
