package formats

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats/internal/level"
)

// A Form is what level files of one game have in common: their extension and the keys in them.
type Form struct {
	extension string
	keys      []string
	isNumbers bool // a file without keys is mostly digits
	isLost    bool // the file is empty, or has a storageFault, so its form can't be told
}

var (
	keyPatterns = map[string]*regexp.Regexp{
		JSONFormat: regexp.MustCompile(`"(\pL[^"\\]*)"\s*:`),
		xmlFormat:  regexp.MustCompile(`<(\pL\w*)|(\pL\w*)\s*=`),
		yamlFormat: regexp.MustCompile(`(?m)(?:^[ -]*|[{,] *)(\pL\w*):`),
	}
	headerWord = regexp.MustCompile(`(\pL\w*)`)
	// Any file of a project may have these keys.
	commonKey = regexp.MustCompile(`(?i)name|title|^id$|version|author|encoding|^m_|^MonoBehaviour$|^fileID$|^guid$`)
)

// IsLevel reports whether a board came from a level file.
func IsLevel(b *boards.Board) bool {
	return slices.Contains([]string{JSONFormat, CSVFormat, TiledFormat, xmlFormat, yamlFormat, textFormat},
		b.Source.Format)
}

// FormOf returns the form of a file. That of a pack, or of another file that mahsmith has baked, is like no other.
func FormOf(path string, data []byte) Form {
	text, _ := files.Decode(data[:min(len(data), boards.MaxFileSize)])
	if level.IsPack(text) {
		return Form{}
	}
	_, fault := storageFault(text)
	f := Form{extension: strings.ToLower(filepath.Ext(path)), isLost: strings.TrimSpace(text) == "" || fault != ""}
	pattern, keyed := keyPatterns[syntaxOf(path, text)], text
	if pattern == nil && level.HeaderOrder(text) != nil {
		pattern = headerWord
		keyed, _, _ = strings.Cut(text, "\n")
	}
	if pattern != nil {
		for _, found := range pattern.FindAllStringSubmatch(keyed, -1) {
			f.keys = append(f.keys, strings.Join(found[1:], ""))
		}
	}
	slices.Sort(f.keys)
	digits := len(text) - len(strings.Map(withoutDigit, text))
	f.isNumbers = f.keys == nil && digits > 2*len(strings.Join(headerWord.FindAllString(text, -1), ""))
	f.keys = slices.DeleteFunc(slices.Compact(f.keys), commonKey.MatchString)
	return f
}

func withoutDigit(r rune) rune {
	if r >= '0' && r <= '9' {
		return -1
	}
	return r
}

// IsLike reports whether a file has the form of a level: all of that one's keys, or only some if it is cut short.
func (f Form) IsLike(level Form) bool {
	if f.extension != level.extension {
		return false
	}
	return f.isLost || f.isNumbers && level.isNumbers || isPartOf(f.keys, level.keys) || isPartOf(level.keys, f.keys)
}

func isPartOf(some, all []string) bool {
	return len(some) > 0 && !slices.ContainsFunc(some, func(key string) bool {
		_, found := slices.BinarySearch(all, key)
		return !found
	})
}
