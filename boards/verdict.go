package boards

import "encoding/json"

// A Verdict answers a question that has a true answer. Yes and No are proved;
// Undecided is no answer. In JSON they are true, false and null.
type Verdict uint8

// The three verdicts.
const (
	Undecided Verdict = iota
	Yes
	No
)

func (v Verdict) String() string { return [...]string{"undecided", "yes", "no"}[v] }

// MarshalJSON writes true, false or null.
func (v Verdict) MarshalJSON() ([]byte, error) {
	return []byte([...]string{"null", "true", "false"}[v]), nil
}

// UnmarshalJSON reads true, false or null.
func (v *Verdict) UnmarshalJSON(data []byte) error {
	var known *bool
	err := json.Unmarshal(data, &known)
	switch {
	case known == nil:
		*v = Undecided
	case *known:
		*v = Yes
	default:
		*v = No
	}
	return err
}
