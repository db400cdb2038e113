package boardfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// markLetters are the characters that can stand for a mark.
const markLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

// ErrTooManyMarks refuses a board whose marks can't each have a letter.
var ErrTooManyMarks = fmt.Errorf("a board has at most %d different marks", len(markLetters))

func isLetter(text string) bool { return len(text) == 1 && strings.Contains(markLetters, text) }

// needsFormat reports a feature of format 2 in a file that lacks format = 2, since an older mahsmith would misread it.
func (f *File) needsFormat(at int, what string) {
	isSaid := slices.ContainsFunc(f.doc.Diagnostics, func(d boards.Diagnostic) bool {
		return d.Code == boards.CodeNeedsFormat
	})
	if f.format < NewestVersion && !isSaid {
		f.doc.Report(boards.Errorf(boards.CodeNeedsFormat, f.doc.Place(at), "a board with %s needs format = 2", what).
			WithHint("put format = 2 at the top of the file, so that an older mahsmith refuses it and does not " +
				"misread it"))
	}
}

// keysOfFormat returns the known top-level keys. In a file of format 1, a key of format 2 counts only if its value
// looks like a use of that feature, since the file may mean something else by it.
func (f *File) keysOfFormat() []string {
	keys := slices.Clone(boardKeys)
	for _, entry := range f.doc.Root.Children {
		if strings.EqualFold(entry.Key, "format") {
			f.format = f.doc.Int(entry)
		}
	}
	if f.format >= NewestVersion {
		return append(keys, "rules", "slots", "marks")
	}
	isMark := func(n *tomldoc.Node) bool { return isLetter(n.Key) && n.IsTable() }
	for _, entry := range f.doc.Root.Children {
		text, _ := entry.Value.(string)
		name, err := boards.ParseRuleName(text)
		switch key := strings.ToLower(entry.Key); {
		case key == "rules" && err == nil && name != "":
			keys = append(keys, key, "slots")
		case key == "marks" && slices.ContainsFunc(entry.Children, isMark):
			keys = append(keys, key)
		}
	}
	return keys
}

func (f *File) readRules(name, slots *tomldoc.Node) boards.Rules {
	var rules boards.Rules
	if name != nil {
		rules, _ = boards.RulesNamed(tomldoc.Parsed(f.doc, name, boards.ParseRuleName), 0) // that has been reported
	}
	if rules.HasTray() {
		f.needsFormat(name.KeyAt, "rules")
	}
	if slots == nil || f.doc.Err() != nil {
		return rules
	}
	rules, err := rules.With("", cmp.Or(f.doc.Int(slots), -1))
	f.doc.Must(slots, err)
	return rules
}

func (f *File) readMarkTable(table *tomldoc.Node) {
	f.marks, f.markTable = map[string]boards.Mark{}, table
	if table == nil {
		return
	}
	f.needsFormat(table.KeyAt, "marks")
	if !table.IsTable() {
		f.doc.Wants(table, "a table, begun by [marks]")
		return
	}
	for _, entry := range table.Children {
		switch {
		case entry.Key == "meta" || entry.Key == "layer" || slices.Contains(boardKeys, entry.Key):
			f.doc.Report(boards.Errorf(boards.CodeBadValue, f.doc.Place(entry.KeyAt),
				"%q belongs to the board, and here it is in [marks]", entry.Key).WithHint("move it above [marks]"))
		case !isLetter(entry.Key):
			f.doc.Report(boards.Errorf(boards.CodeBadValue, f.doc.Place(entry.KeyAt),
				"a mark is called by one letter from A to Z, a to z or 0 to 9, not %.30q", entry.Key))
		case !entry.IsTable():
			f.doc.Wants(entry, "a table such as { goal = true }")
		default:
			f.marks[entry.Key] = f.readMark(entry)
		}
	}
}

func (f *File) readMark(entry *tomldoc.Node) boards.Mark {
	const longest = 200 // bytes, as for a deck's faces
	before := len(f.doc.Diagnostics)
	fields := f.doc.Fields(entry, "face", "down", "goal", "lock", "key", "meta")
	for i := range f.doc.Diagnostics[before:] { // a misspelt key would change the game
		f.doc.Diagnostics[before+i].Severity = boards.Error
	}
	text := func(key string) string {
		value := f.doc.String(fields[key])
		if fields[key] != nil && (fields[key].Value == "" || len(value) > longest) {
			f.doc.Wants(fields[key], fmt.Sprintf("a text of 1 to %d bytes", longest))
		}
		return value
	}
	m := boards.Mark{Letter: entry.Key, Face: text("face"), Lock: text("lock"), Key: text("key")}
	m.Down, m.Goal = f.doc.Bool(fields["down"]), f.doc.Bool(fields["goal"])
	if fields["meta"] != nil {
		m.Meta = f.metaValue(fields["meta"])
	}
	return m
}

// noteMark records the mark's letter for the tile that is added next, and reports a letter that is not defined.
func (f *File) noteMark(letter string, at int) {
	f.letters = append(f.letters, letter)
	if _, isKnown := f.marks[letter]; isKnown || letter == "" {
		return
	}
	found := boards.Errorf(boards.CodeUnknownMark, f.doc.Place(at), "there is no mark %.30q", letter).
		WithHint("say what it means under [marks], as in G = { goal = true }, or end the tile with its bracket")
	for known := range f.marks {
		if strings.EqualFold(known, letter) {
			found = found.WithHint("did you mean %s? Case matters in marks", known)
		}
	}
	f.doc.Report(found)
}

// placeMarks attaches the marks to the board's tiles, once those have all been read.
func (f *File) placeMarks() {
	b := f.Board
	for tile, written := range b.Source.Order {
		if m, isMarked := f.marks[f.letters[written]]; isMarked {
			m.Tile = tile
			b.Marks = append(b.Marks, m)
		}
	}
}

// MarkTable returns what each letter of the file stands for, whether or not a tile has it.
func (f *File) MarkTable() map[string]boards.Mark { return maps.Clone(f.marks) }

// Letters returns the letter of each marked tile, by its place in the coordinates of Tiles.
func (f *File) Letters() map[boards.Tile]string {
	letters := map[boards.Tile]string{}
	tiles := f.Tiles()
	for _, m := range f.Board.Marks {
		letters[tiles[m.Tile]] = m.Letter
	}
	return letters
}

// WithMark returns a file that has a letter for a mark, and that letter. It adds one to [marks] if it must.
func (f *File) WithMark(m boards.Mark) (_ *File, letter string, err error) {
	for _, letter := range slices.Concat([]string{m.Letter}, slices.Sorted(maps.Keys(f.marks))) {
		if known, isKnown := f.marks[letter]; isKnown && known.Meaning() == m.Meaning() {
			return f, letter, nil
		}
	}
	letter = f.spareLetter(m)
	if letter == "" {
		return nil, "", ErrTooManyMarks
	}
	f, err = f.withFormat()
	if err != nil {
		return nil, "", err
	}
	text, entry := f.doc.Text, letter+" = "+spellMark(m)
	var change edit
	switch table := f.markTable; {
	case table != nil && text[table.Start] == '{' && len(table.Children) > 0:
		change = insert(table.Start+1, " "+entry+",")
	case table != nil && text[table.Start] == '{':
		change = insert(table.Start+1, " "+entry+" ")
	case table != nil && text[table.Start] == '[':
		end := table.End
		for _, child := range table.Children {
			if text[child.Start] == '{' {
				end = max(end, child.End)
			}
		}
		change = insert(f.doc.LineEnd(end), "\n"+entry)
	case len(f.layers) > 0 && !f.isInline(f.layers[0]):
		change = insert(f.startWithComments(f.layers[0].table.Start), "[marks]\n"+entry+"\n\n")
	default:
		change = insert(len(text), "\n\n[marks]\n"+entry+"\n")
	}
	changed := f.withText(text[:change.Start] + change.text + text[change.End:])
	if _, isAdded := changed.marks[letter]; !isAdded || changed.Board.Err() != nil {
		return nil, "", errors.New("the mark can't be added to [marks] as that is written; give each mark a line there")
	}
	return changed, letter, nil
}

// spareLetter returns an unused letter for a mark. It prefers the mark's own letter, then a mnemonic such as G.
func (f *File) spareLetter(m boards.Mark) string {
	choices := m.Letter
	for i, applies := range []bool{m.Goal, m.Lock != "", m.Key != "", m.Down} {
		if applies {
			choices += []string{"Gg", "Ll", "Kk", "Dd"}[i]
		}
	}
	for _, letter := range strings.Split(choices+markLetters, "") {
		if _, isTaken := f.marks[letter]; isLetter(letter) && !isTaken {
			return letter
		}
	}
	return ""
}

// withFormat returns the file as one of format 2.
func (f *File) withFormat() (*File, error) {
	if f.format >= NewestVersion || f.Board.Err() != nil {
		return f, f.Board.Err()
	}
	change := insert(0, "format = 2\n")
	for _, entry := range f.doc.Root.Children {
		if strings.EqualFold(entry.Key, "format") {
			change = edit{entry.Span, "2"}
		}
	}
	changed := f.withText(f.doc.Text[:change.Start] + change.text + f.doc.Text[change.End:])
	return changed, changed.Board.Err()
}

// WithRules returns the file with the name of other rules, and with their usual tray.
func (f *File) WithRules(name string) (changed *File, err error) {
	if name == boards.Classic {
		name = ""
	}
	changed, err = f.WithField("slots", "")
	if err == nil && name != "" {
		changed, err = changed.withFormat()
	}
	if err != nil {
		return nil, err
	}
	return changed.WithField("rules", name)
}

func spellMark(m boards.Mark) string {
	var fields []string
	add := func(key string, value any) {
		if value != nil && value != "" && value != false {
			fields = append(fields, key+" = "+spellValue(value))
		}
	}
	add("goal", m.Goal)
	add("face", m.Face)
	add("down", m.Down)
	add("lock", m.Lock)
	add("key", m.Key)
	if m.Meta != nil {
		fields = append(fields, "meta = "+spellValue(m.Meta))
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}

// spellValue writes one line, which the TOML encoder can't.
func spellValue(value any) string {
	var items []string
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if value[key] != nil {
				items = append(items, tomldoc.Quote(key)+" = "+spellValue(value[key]))
			}
		}
		return "{ " + strings.Join(items, ", ") + " }"
	case []any:
		for _, item := range value {
			items = append(items, spellValue(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case bool, int, int64, json.Number:
		return fmt.Sprint(value)
	}
	return tomldoc.Quote(fmt.Sprint(value))
}
