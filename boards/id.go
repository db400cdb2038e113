package boards

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const longestID = 120 // bytes, which leaves room for a suffix in any file system

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// SafeID returns id changed as little as it must be to name one visible file on any system.
func SafeID(id string) string {
	id = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, id)
	id = strings.ToValidUTF8(id[:min(len(id), longestID)], "")
	id = cmp.Or(strings.TrimRight(strings.TrimLeft(id, ". -#"), ". ~"), "board")
	return windowsDevice.ReplaceAllString(id, "${1}-board$2")
}

// Slug makes an id of a name: its words in lower case, joined by hyphens.
func Slug(name string) string {
	name = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(name))
	return SafeID(strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.M)
	}), "-"))
}

// Distinguish gives boards safe ids that differ even where case is ignored.
// The first with an id keeps it, and later ones get -2, -3 and so on.
func Distinguish(list []*Board) {
	given := map[string]bool{}
	for _, b := range list {
		b.ID = SafeID(norm.NFC.String(b.ID))
		given[strings.ToLower(b.ID)] = true
	}
	first := map[string]*Board{}
	next := map[string]int{}
	for _, b := range list {
		key := strings.ToLower(b.ID)
		if first[key] == nil {
			first[key] = b
			next[key] = 2
			continue
		}
		for given[key+"-"+strconv.Itoa(next[key])] {
			next[key]++
		}
		b.ID += "-" + strconv.Itoa(next[key])
		b.Source.Namesake = first[key]
		given[strings.ToLower(b.ID)] = true
	}
}

// Respell restores the Unicode spelling with which an id has shipped. Ids are normalised to NFC, but earlier releases
// used the file's name unchanged, and players' progress is saved under that spelling.
func Respell(list []*Board, shipped []string) {
	spellings := map[string]string{}
	for _, id := range shipped {
		if !norm.NFC.IsNormalString(id) {
			spellings[norm.NFC.String(id)] = id
		}
	}
	for _, b := range list {
		if id, isShipped := spellings[b.ID]; isShipped {
			if b.Name == b.ID {
				b.Name = id
			}
			b.ID = id
		}
	}
}

// Origin says where a board comes from, for messages: its file, or that it is built in.
func (b *Board) Origin() string {
	if b.Source.File != "" {
		return b.Source.File
	}
	return "the built-in " + cmp.Or(b.Source.Namesake, b).ID
}

// Renumbered warns that Distinguish had to change the board's id, or returns "".
func (b *Board) Renumbered() string {
	other := b.Source.Namesake
	if other == nil {
		return ""
	}
	sources := other.Origin() + " and " + b.Origin() + " both have"
	if other.Origin() == b.Origin() && b.Source.File != "" {
		sources = "two layouts of " + b.Source.File + " have"
	}
	return fmt.Sprintf("%s the id %q, so the second becomes %q; that number shifts as boards come and go, "+
		"which breaks progress saved under it, so give each board once and an id of its own", sources, other.ID, b.ID)
}
