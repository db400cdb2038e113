package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/gen/internal/sheet"
)

// A Result is how real players did on one level.
type Result struct {
	Level    int    `json:"level"`
	Attempts int    `json:"attempts"`
	Wins     int    `json:"wins"`
	Deal     string `json:"deal,omitempty"` // a hash of the faces that the level had when this was first read
}

// Percent is the share of attempts that were won.
func (r Result) Percent() int { return int((200*int64(r.Wins)/int64(max(r.Attempts, 1)) + 1) / 2) }

var resultColumns = []string{"level", "attempts", "wins"}

func columnOf(header []string, name string) int {
	return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(cell, name) })
}

// ParseResults reads a table with the columns level, attempts and wins. It adds up the rows of one level, since an
// export often has one for each day or country.
func ParseResults(data []byte) ([]Result, error) {
	s, err := sheet.Read(data, func(cells []string) bool {
		return !slices.ContainsFunc(resultColumns, func(name string) bool { return columnOf(cells, name) < 0 })
	})
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, missingColumns(data)
	}
	if err != nil {
		return nil, err
	}
	for _, name := range resultColumns {
		if columnOf(s.Header.Cells[columnOf(s.Header.Cells, name)+1:], name) >= 0 {
			return nil, fmt.Errorf("line %d: two columns are called %s", s.Header.Line, name)
		}
	}
	hasWins := func(row sheet.Row) bool { return row.Cell(columnOf(s.Header.Cells, "wins")) != "" }
	if len(s.Rows) > 0 && !slices.ContainsFunc(s.Rows, hasWins) {
		return nil, errors.New("the column wins is empty")
	}
	sums := map[int]Result{}
	for _, row := range s.Rows {
		r, err := parseResult(s.Header.Cells, row)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
		if r.Attempts > 0 {
			sum := sums[r.Level]
			sums[r.Level] = Result{Level: r.Level, Attempts: sum.Attempts + r.Attempts, Wins: sum.Wins + r.Wins}
		}
	}
	return slices.SortedFunc(maps.Values(sums), func(a, b Result) int { return a.Level - b.Level }), nil
}

func missingColumns(data []byte) error {
	const need = "results need a header with the columns level, attempts and wins"
	s, _ := sheet.Read(data, func(cells []string) bool {
		return slices.ContainsFunc(resultColumns, func(name string) bool { return columnOf(cells, name) >= 0 })
	})
	if s == nil {
		return errors.New(need)
	}
	isThere := func(name string) bool { return columnOf(s.Header.Cells, name) >= 0 }
	missing := slices.DeleteFunc(slices.Clone(resultColumns), isThere)
	return fmt.Errorf("line %d has no column called %s; %s", s.Header.Line, strings.Join(missing, " or "), need)
}

var (
	levelPrefix = regexp.MustCompile(`(?i)^level[ _#-]*`)
	totalLabel  = regexp.MustCompile(`(?i)^((grand )?totals?:?|sum)$`)
)

// parseResult reads one row. A row of totals, or one without a level's data, gives a result with no attempts.
func parseResult(header []string, row sheet.Row) (r Result, err error) {
	cell := func(name string) string { return row.Cell(columnOf(header, name)) }
	isTotal := (cell("level") == "" || totalLabel.MatchString(cell("level"))) &&
		slices.ContainsFunc(row.Cells, totalLabel.MatchString)
	if isTotal || cell("level") == "(not set)" || strings.HasPrefix(row.Cell(0), "# ") {
		return r, nil
	}
	if slices.ContainsFunc(row.Cells[min(len(header), len(row.Cells)):], func(c string) bool { return c != "" }) {
		return r, errors.New("it has more cells than the header; a number such as 1,200 needs quotes around it")
	}
	var isCount bool
	r.Level, isCount = parseCount(levelPrefix.ReplaceAllString(cell("level"), ""))
	if !isCount || r.Level < 1 {
		return r, fmt.Errorf("a level is its number, counting from 1, not %.30q", cell("level"))
	}
	r.Attempts, isCount = parseCount(cell("attempts"))
	if !isCount {
		return r, fmt.Errorf("attempts are a whole number, not %.30q", cell("attempts"))
	}
	r.Wins, isCount = parseCount(cell("wins"))
	if !isCount {
		return r, fmt.Errorf("wins are a whole number of games, not %.30q", cell("wins"))
	}
	if r.Wins > r.Attempts {
		return r, fmt.Errorf("level %d has %d wins in only %d attempts", r.Level, r.Wins, r.Attempts)
	}
	return r, nil
}

var (
	groupedCount = regexp.MustCompile(`^([1-9]\d{0,2}(?:[,.'’\p{Zs}]\d{3})+)(?:[.,]00?)?$`)
	notDigit     = regexp.MustCompile(`\D`)
)

// parseCount reads 1200, 1200.0, 1,200 and 1.200 alike. An empty cell is 0.
func parseCount(text string) (count int, ok bool) {
	if found := groupedCount.FindStringSubmatch(text); found != nil {
		text = notDigit.ReplaceAllString(found[1], "")
	}
	number, err := strconv.ParseFloat(cmp.Or(strings.Replace(text, ",", ".", 1), "0"), 64)
	if err != nil || number < 0 || number > math.MaxInt32 || number != math.Trunc(number) {
		return 0, false
	}
	return int(number), true
}
