package daily

import "slices"

// pools returns the pool of each weekday, from Sunday.
func (t *Track) pools() [][]Entry {
	pools := slices.Clone(t.WeekdayPools[:])
	for day, pool := range pools {
		if pool == nil {
			pools[day] = t.Pool
		}
	}
	return pools
}

func idsOf(pool []Entry) (ids []string) {
	for _, entry := range pool {
		ids = append(ids, entry.Board.ID)
	}
	slices.Sort(ids)
	return ids
}

func isSamePool(a, b []Entry) bool { return slices.Equal(idsOf(a), idsOf(b)) }

func (t *Track) boardsByDate(key Key) func(Date) Entry {
	if !slices.ContainsFunc(t.WeekdayPools[:], func(pool []Entry) bool { return pool != nil }) {
		return newRotation(t, key).on
	}
	w := &week{pins: t.Pins}
	pools := t.pools()
	for day, pool := range pools {
		for other := range pools {
			if isSamePool(pool, pools[other]) {
				w.sharing[day] = append(w.sharing[day], other)
			}
		}
		name := t.Name + "\n" + weekdays[w.sharing[day][0]]
		w.rotations[day] = newRotation(&Track{Name: name, Pool: pool}, key)
	}
	return w.on
}

// A week gives each pool a rotation of its own, which moves on only on the weekdays that have that pool.
type week struct {
	pins      map[Date]Entry
	sharing   [7][]int // the weekdays with the same pool
	rotations [7]*rotation
}

// turn returns a date's rotation, and the date's number among the days of that rotation.
func (w *week) turn(date Date) (*rotation, Date) {
	day := int(date.Weekday())
	weeks := (int(date)-day)/7 + 1
	return w.rotations[day], Date(weeks*len(w.sharing[day]) + slices.Index(w.sharing[day], day))
}

func (w *week) usual(date Date) Entry {
	if pin, pinned := w.pins[date]; pinned {
		return pin
	}
	r, turn := w.turn(date)
	return r.usual(turn)
}

func (w *week) isFixed(date Date) bool {
	_, pinned := w.pins[date]
	return pinned || len(w.rotations[date.Weekday()].pool) == 1
}

// on returns a date's board, and avoids the same board on two days in a row, which overlapping pools could cause. The
// later day gets another board, unless it has no choice.
func (w *week) on(date Date) Entry {
	entry, before, after := w.usual(date), w.usual(date-1), w.usual(date+1)
	givesWay := entry.is(before) || entry.is(after) && w.isFixed(date+1)
	if w.isFixed(date) || !givesWay {
		return entry
	}
	r, turn := w.turn(date)
	round := r.shuffled(int(turn) / len(r.pool))
	for i := range round {
		if other := round[(int(turn)+len(round)/2+i)%len(round)]; !other.is(before) && !other.is(after) {
			return other
		}
	}
	return entry
}
