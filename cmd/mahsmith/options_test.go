package main

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

// sampleOf is a value of an option that is not its default.
func sampleOf[T any](table recipe.Table[T], o recipe.Option) recipe.Given {
	candidates := slices.Concat(o.Choices, []string{
		"true", "20:30", "2", "1", "48", "testdata/frozen/studio/art", player.Audience{3, 40: 2}.String(),
	})
	for _, text := range candidates {
		var value T
		given := recipe.Given{o.Name: text}
		if table.Apply(&value, given, ".") == nil && !reflect.ValueOf(value).IsZero() {
			return given
		}
	}
	return nil
}

// hasARowForEachField finds the fields that each row sets. Others are those that are no options.
func hasARowForEachField[T any](t *testing.T, table recipe.Table[T], others ...string) {
	t.Helper()
	table.Check = nil
	isSet := map[string]bool{}
	for _, o := range table.Options() {
		var value, again T
		given := sampleOf(table, o)
		if err := table.Apply(&value, given, "."); err != nil || given == nil && o.Kind != recipe.Path {
			t.Errorf("%s sets nothing: %v", o.Name, err)
		}
		for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
			isSet[field.Name] = isSet[field.Name] || !reflect.ValueOf(value).FieldByIndex(field.Index).IsZero()
		}
		if o.Kind == recipe.Path {
			continue
		}
		if err := table.Apply(&again, table.Texts(value), "."); err != nil || !reflect.DeepEqual(again, value) {
			t.Errorf("%v comes back as %v: %v", given, table.Texts(again), err)
		}
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if !isSet[field.Name] && !slices.Contains(others, field.Name) {
			t.Errorf("%v.%s has no row", reflect.TypeFor[T](), field.Name)
		}
	}
}

func TestEveryOptionHasARow(t *testing.T) {
	hasARowForEachField(t, recipe.Deal)
	hasARowForEachField(t, recipe.Output)
	hasARowForEachField(t, render.PictureSettings.Without("theme", "font"), "Theme", "Font")
	hasARowForEachField(t, campaign.Options, "Boards", "Reading", "House", "DefaultDeck", "Deal", "Curves")
}

func TestTheCurvesThatTheHelpSuggestsAreAccepted(t *testing.T) {
	suggested := 0
	for _, o := range campaign.Options.Options() {
		_, curve, found := strings.Cut(o.Usage, "follow a curve such as ")
		if !found {
			continue
		}
		suggested++
		given := recipe.Given{"levels": "50", o.Name: curve}
		if o.Name == "slots" || o.Name == "kinds" {
			given["rules"] = "holder"
		}
		if err := campaign.Options.Apply(&campaign.Recipe{}, given, "."); err != nil {
			t.Errorf("%v: %v", given, err)
		}
	}
	if suggested == 0 {
		t.Error("the help suggests no curve")
	}
}

func TestEveryOptionOfADealIsClaimedAndReachesACampaign(t *testing.T) {
	for _, o := range recipe.Deal.Without("deck", "dealer", "rules", "slots").Options() {
		plain, options := gen.Options{}, gen.Options{}
		if o.Name == "player" {
			plain.Difficulty, options.Difficulty = gen.Easy, gen.Easy
		}
		table := recipe.Table[gen.Options]{Rows: recipe.Deal.Rows}
		if o.Name == "audience" {
			plain.Player, options.Player = player.Crowd, player.Crowd
			plain.Difficulty, options.Difficulty = gen.Easy, gen.Easy
		}
		given := sampleOf(table, o)
		if err := recipe.Deal.Apply(&options, given, "."); err != nil {
			t.Fatal(err)
		}
		if pack.RecipeOf(options) == pack.RecipeOf(plain) {
			t.Errorf("a deal does not say that it has %v", given)
		}
		var written strings.Builder
		_, err := pack.Bake(pack.Request{Boards: library.All()[:1], Options: options, To: &written})
		audit, fatal := pack.Check{Redeal: true}.File(strings.NewReader(written.String()), "", func(err error) {
			t.Errorf("%v: %v", given, err)
		})
		if err != nil || fatal != nil || audit.Deals != 1 {
			t.Errorf("%v gives %d deals: %v, %v", given, audit.Deals, err, fatal)
		}
		if o.Name != "difficulty" && !o.IsHidden && !slices.Contains(campaign.Options.Names(), o.Name) {
			t.Errorf("a campaign lacks %s", o.Name)
		}
	}
}
