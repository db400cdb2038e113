package dealer1

// The crowd is a fixed population of simulated people. Each scores the matching free pairs by their own taste, adds
// some noise, and takes the best pair that they have noticed. Nobody reads a covered face.

// CrowdSize is the number of people.
const CrowdSize = 64

// A person's weights are in points.
type person struct {
	height int // for each layer under a tile
	covers int // for each tile that it lies on
	row    int // for each further tile of the row that it ends
	frees  int // for each tile that lifting it would free
	safe   int // for a pair that can't be a mistake, since all that is left of its kind is free

	noise     int // the most points that chance adds to a pair
	overlooks int // the chance, out of 256, of overlooking a pair
	slips     int // the chance, out of 256, of taking any pair at random
	plans     int // the most kinds of a step that they can find

	// lead is how far above the crowd's mean m their win rate is expected to lie, in hundredths of m(1-m). It is
	// half of what they show on ordinary deals of the portrait boards. Fair deals reward other tastes, and fairLead
	// is three tenths of what they show on those.
	lead, fairLead int
}

// people are in order of skill, the weakest first. The last two play for the random and the careful player on a
// board with marks.
var people = [Careful + 1]person{
	{34, 23, 23, 18, 300, 2500, 71, 8, 0, -69, -40},
	{35, 32, 13, 43, 300, 2500, 77, 8, 0, -65, -43},
	{81, 13, 6, 1, 300, 2500, 71, 8, 0, -61, -49},
	{26, 1, 36, 4, 30, 2500, 64, 8, 0, -60, -28},
	{44, 38, 17, 5, 30, 2500, 82, 8, 0, -53, -40},
	{52, 14, 16, 16, 30, 2500, 64, 8, 0, -52, -38},
	{30, 94, 9, 11, 30, 2500, 80, 8, 0, -51, -44},
	{32, 8, 4, 113, 90, 2500, 72, 8, 0, -50, -42},
	{20, 4, 39, 2, 1000, 25, 19, 1, 0, -48, 37},
	{28, 1, 35, 4, 300, 180, 64, 6, 0, -46, 27},
	{26, 1, 35, 7, 300, 120, 51, 5, 0, -45, 31},
	{23, 3, 38, 1, 30, 400, 58, 7, 0, -45, 8},
	{22, 6, 36, 5, 1000, 60, 39, 3, 0, -42, 34},
	{27, 3, 35, 2, 300, 40, 25, 2, 0, -36, 36},
	{32, 4, 33, 1, 300, 85, 39, 4, 0, -29, 33},
	{51, 10, 19, 13, 300, 400, 61, 7, 0, -24, -2},
	{25, 9, 4, 125, 90, 400, 71, 7, 0, -17, -18},
	{87, 11, 4, 0, 300, 400, 60, 7, 0, -16, -39},
	{32, 29, 21, 23, 30, 400, 61, 7, 0, -10, 3},
	{29, 21, 26, 15, 90, 180, 69, 6, 0, -9, 22},
	{30, 3, 4, 119, 90, 180, 50, 6, 0, -5, -10},
	{45, 23, 10, 46, 90, 400, 79, 7, 0, -3, -17},
	{28, 9, 3, 121, 300, 85, 42, 4, 0, -1, -6},
	{45, 48, 15, 2, 30, 400, 57, 7, 0, 0, -12},
	{27, 8, 8, 106, 90, 120, 56, 5, 0, 2, 3},
	{39, 89, 5, 12, 90, 400, 63, 7, 0, 5, -33},
	{48, 12, 21, 10, 1000, 120, 54, 5, 0, 6, 19},
	{28, 9, 4, 117, 300, 40, 40, 2, 0, 8, 1},
	{33, 88, 7, 18, 300, 180, 72, 6, 0, 9, -22},
	{26, 7, 6, 115, 90, 60, 49, 3, 0, 10, 3},
	{32, 28, 23, 17, 300, 60, 36, 3, 0, 11, 29},
	{32, 29, 21, 21, 90, 120, 62, 5, 0, 11, 20},
	{51, 48, 13, 1, 300, 180, 64, 6, 0, 11, -10},
	{34, 29, 12, 56, 300, 120, 50, 5, 0, 13, 6},
	{32, 3, 6, 107, 1000, 25, 32, 1, 0, 15, 10},
	{39, 22, 20, 19, 1000, 85, 35, 4, 0, 15, 24},
	{78, 13, 7, 5, 1000, 120, 57, 5, 0, 16, -18},
	{36, 74, 9, 19, 300, 120, 59, 5, 0, 16, -11},
	{56, 13, 17, 9, 90, 180, 68, 6, 0, 16, 8},
	{38, 34, 8, 57, 1000, 85, 52, 4, 0, 18, -3},
	{39, 38, 9, 45, 90, 180, 56, 6, 0, 18, -5},
	{35, 25, 22, 16, 1000, 25, 28, 1, 0, 20, 31},
	{35, 27, 21, 18, 1000, 40, 37, 2, 0, 20, 28},
	{75, 13, 8, 6, 90, 180, 53, 6, 0, 20, -16},
	{82, 9, 6, 3, 300, 85, 50, 4, 0, 21, -20},
	{84, 13, 4, 5, 1000, 60, 38, 3, 0, 22, -19},
	{37, 80, 8, 15, 300, 85, 40, 4, 0, 23, -9},
	{49, 37, 16, 2, 300, 85, 55, 4, 0, 23, 9},
	{50, 15, 17, 15, 90, 85, 50, 4, 0, 24, 16},
	{35, 91, 6, 14, 300, 60, 39, 3, 0, 25, -10},
	{33, 31, 13, 50, 1000, 25, 30, 1, 0, 26, 16},
	{39, 32, 11, 47, 300, 40, 36, 2, 0, 26, 10},
	{55, 14, 16, 14, 1000, 60, 41, 3, 0, 26, 16},
	{44, 30, 11, 39, 300, 60, 46, 3, 0, 26, 7},
	{43, 52, 15, 1, 300, 60, 45, 3, 0, 28, 10},
	{82, 13, 5, 3, 300, 40, 37, 2, 0, 29, -10},
	{34, 94, 6, 15, 1000, 40, 32, 2, 0, 29, -3},
	{56, 9, 16, 14, 1000, 40, 44, 2, 2, 29, 35},
	{50, 43, 14, 1, 90, 120, 43, 5, 0, 29, 3},
	{81, 14, 6, 0, 1000, 25, 34, 1, 0, 32, -3},
	{40, 89, 6, 9, 1000, 25, 20, 1, 0, 34, 0},
	{61, 8, 14, 14, 1000, 25, 36, 1, 1, 34, 19},
	{51, 40, 14, 1, 1000, 40, 33, 2, 2, 36, 30},
	{46, 42, 16, 2, 1000, 25, 15, 1, 1, 38, 19},

	{slips: 256},
	{height: 50, row: 20, safe: 1000, noise: 5},
}
