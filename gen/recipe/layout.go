package recipe

// A Layout says what a pack or a calendar holds besides its deals, and how it is spread over files.
type Layout struct {
	Per         string
	Solutions   string
	Blockers    bool
	SourceOrder bool
	Thumbnails  bool
	Meta        bool
	Flat        bool
}

// Output has the options of a Layout.
var Output = Table[Layout]{Rows: []Row[Layout]{
	ChoiceField(Option{
		Name:    "solutions",
		Usage:   "put solutions `WHERE`: inline, separate or none",
		Default: "inline",
		Choices: []string{"inline", "separate", "none"},
	}, func(l *Layout) *string { return &l.Solutions }),
	SwitchField(Option{
		Name:  "blockers",
		Usage: "list what blocks each tile, so that a game needs no geometry",
	}, func(l *Layout) *bool { return &l.Blockers }),
	SwitchField(Option{
		Name:  "thumbnails",
		Usage: "draw each board into a folder beside the pack",
	}, func(l *Layout) *bool { return &l.Thumbnails }),
	SwitchField(Option{
		Name:  "source_order",
		Usage: "give each tile's place in the list of the file that it came from",
	}, func(l *Layout) *bool { return &l.SourceOrder }),
	SwitchField(Option{
		Name:  "meta",
		Usage: "give the category, tags and order of boards without a [meta] table too",
	}, func(l *Layout) *bool { return &l.Meta }),
	SwitchField(Option{
		Name:  "flat",
		Usage: "write no list inside a list, for Unity's JsonUtility",
	}, func(l *Layout) *bool { return &l.Flat }),
	ChoiceField(Option{
		Name:    "per",
		Usage:   "write a pack for each `UNIT`: month or day",
		Default: "month",
		Choices: []string{"month", "day"},
	}, func(l *Layout) *string { return &l.Per }),
}}
