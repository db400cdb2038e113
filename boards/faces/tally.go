package faces

// A tally has a number for each face, at first 0. Faces of a digit and a letter, as the usual ones are,
// need no hashing.
type tally struct {
	short [shortFaces]int32
	long  map[string]*int32
}

const shortFaces = 16 * 32

func shortPlaceOf(face string) (place uint, isShort bool) {
	if len(face) != 2 {
		return 0, false
	}
	digit, letter := uint(face[0]-'0'), uint(face[1]-'`')
	return (digit*32 + letter) % shortFaces, digit < 16 && letter < 32
}

func (t *tally) ofLong(face string) *int32 {
	if t.long == nil {
		t.long = map[string]*int32{}
	}
	if t.long[face] == nil {
		t.long[face] = new(int32)
	}
	return t.long[face]
}

func (t *tally) of(face string) *int32 {
	if place, isShort := shortPlaceOf(face); isShort {
		return &t.short[place]
	}
	return t.ofLong(face)
}

func (t *tally) count(faces []string) {
	for _, face := range faces {
		if place, isShort := shortPlaceOf(face); isShort {
			t.short[place]++
		} else {
			*t.ofLong(face)++
		}
	}
}

// shortLeaders maps each short face's index to that of the first face in its match list, or to itself if it is in no
// list.
type shortLeaders [shortFaces]uint16

func newShortLeaders(leaders map[string]string) *shortLeaders {
	table := new(shortLeaders)
	for place := range table {
		table[place] = uint16(place)
	}
	for face, leader := range leaders {
		place, isShort := shortPlaceOf(face)
		if !isShort {
			return nil
		}
		leaderPlace, _ := shortPlaceOf(leader) // it has an entry of its own
		table[place] = uint16(leaderPlace)
	}
	return table
}

// number fills in groups as Matcher.Groups does, and reports whether every face was short. It does not branch on
// whether a face is the first of its group, since the processor could not predict that.
func (table *shortLeaders) number(faces []string, groups []int) bool {
	var numbers [shortFaces]int16 // plus one
	count := int16(0)
	for i, face := range faces {
		place, isShort := shortPlaceOf(face)
		if !isShort {
			return false
		}
		number := &numbers[table[place]%shortFaces]
		isNew := (*number - 1) >> 15 // every bit, or none
		count -= isNew
		*number |= count & isNew
		groups[i] = int(*number) - 1
	}
	return true
}
