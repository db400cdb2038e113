package boardfile

import (
	"strings"
	"unicode"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

const legend = `# Each [[layer]] is the next one up. In a grid, one character is half a tile
# wide and one line is a whole tile high:
#   []  a tile      ()  a tile half a row lower      .  empty
`

const starterLayers = `
# category, author, description, tags, order, deck and a [meta] table of your own are optional.

[[layer]]
grid = '''
..[][][][]..
[][][][][][]
[][][][][][]
..[][][][]..
'''

[[layer]]                  # half a row down
grid = '''
....()()..
..()()()()
....()()..
'''

[[layer]]
grid = '''
........
....()()
'''
`

// NameFor makes a name of an id: "pine-tree" becomes "Pine Tree".
func NameFor(id string) string {
	words := strings.FieldsFunc(id, func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	for i, word := range words {
		letters := []rune(word)
		words[i] = string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	return strings.Join(words, " ")
}

// Starter returns a small, commented board to begin from.
func Starter(name string) []byte {
	return []byte(legend + "format = 1\nname = " + tomldoc.Quote(name) + starterLayers)
}

// Copy returns a commented file with another board's tiles, under a new name.
// It leaves out the original's place in the grid, and a deck file, whose path would not hold.
func Copy(of *boards.Board, name string) ([]byte, error) {
	b := &boards.Board{ID: of.ID, Name: name, Author: of.Author, Meta: of.Meta, Tiles: of.Tiles}
	b.Marks, b.Rules = of.Marks, of.Rules
	if !strings.ContainsAny(of.Deck, `./\`) {
		b.Deck = of.Deck
	}
	data, err := Marshal(b)
	return append([]byte(legend), data...), err
}
