package daily

import (
	"fmt"
	"time"
)

// A Date is a day of the calendar, with no clock or zone in it: the days since
// 0000-12-31. The zero Date means none.
type Date int

// LastDate is 9999-12-31.
const LastDate Date = 3_652_059

const daysBefore1970, secondsADay = 719_163, 24 * 60 * 60

// ParseDate reads YYYY-MM-DD.
func ParseDate(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil || t.Year() < 1 {
		return 0, fmt.Errorf("%.30q is not a date; write a real one as YYYY-MM-DD", text)
	}
	return DateOf(t), nil
}

// DateOf returns the date that a calendar shows at t, in t's own zone.
func DateOf(t time.Time) Date {
	return Date(time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC).Unix()/secondsADay + daysBefore1970)
}

func (d Date) String() string {
	return time.Unix(int64(d-daysBefore1970)*secondsADay, 0).UTC().Format(time.DateOnly)
}

// Weekday returns the day of the week.
func (d Date) Weekday() time.Weekday { return time.Weekday(d % 7) }

// MarshalText writes YYYY-MM-DD.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText is ParseDate.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDate(string(text))
	return err
}
