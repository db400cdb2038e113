package faces

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// Find returns the built-in deck of that name, or else reads a deck file,
// whose path counts from dir.
func Find(name, dir string) (*Deck, error) { return FindIn(files.Anywhere, name, dir) }

// NameFrom rewrites a deck's path that is relative to base so that it is relative to dir. The name of a built-in deck
// stays as it is.
func NameFrom(dir, base, name string) string {
	if BuiltIn(strings.ToLower(name)) != nil {
		return name
	}
	return files.Relative(dir, files.Beside(base, name))
}

// FindIn is Find for a deck file that must lie inside a folder.
func FindIn(folder files.Folder, name, dir string) (*Deck, error) {
	if deck := BuiltIn(strings.ToLower(name)); deck != nil {
		return deck, nil
	}
	path := files.Beside(dir, name)
	data, err := files.ReadIn(folder, path)
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(name) == "" {
		return nil, fmt.Errorf("there is no deck %q: give %s, or a deck file%s",
			name, strings.Join(builtInNames, ", "), spell.Suggest(name, builtInNames))
	}
	var deck *Deck
	if err == nil {
		deck, err = Parse(path, data)
	}
	if err != nil {
		return nil, fmt.Errorf("deck %s: %w", path, err)
	}
	return deck, nil
}

// Parse reads a deck file. Its name defaults to that of the file.
func Parse(path string, data []byte) (*Deck, error) {
	doc := tomldoc.Parse(data)
	fields := doc.Settings(1, "name", "faces", "match", "copies")
	deck := &Deck{Name: cmp.Or(doc.String(fields["name"]), files.Stem(path)), Match: [][]string{}, Copies: 4}
	if fields["copies"] != nil {
		deck.Copies = doc.Int(fields["copies"])
	}
	listed := map[string]bool{}
	for _, node := range doc.List(fields["match"], `a list of lists, such as [["rose", "lily"]]`) {
		list := doc.Strings(node)
		deck.Match = append(deck.Match, list)
		for _, face := range list {
			listed[face] = true
		}
	}
	// People list every face and then say which match; either way means the same deck.
	deck.Faces = slices.DeleteFunc(
		append([]string{}, doc.Strings(fields["faces"])...), func(face string) bool { return listed[face] },
	)
	if err := doc.Err(); err != nil {
		return nil, err
	}
	if BuiltIn(deck.Name) != nil {
		deck.Name = "custom-" + deck.Name // a pack's reader takes those names for the built-in decks
	}
	return deck, deck.Check()
}
