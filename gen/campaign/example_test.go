package campaign_test

import (
	"context"
	"fmt"
	"os"

	"github.com/mahsmith/mahsmith/gen/campaign"
)

func ExampleBake() {
	dir, _ := os.MkdirTemp("", "campaign")
	defer os.RemoveAll(dir)
	recipe := campaign.Recipe{Levels: 3, Tiles: campaign.Ramp{From: 48, To: 64}}
	plan, _ := campaign.Bake(context.Background(), campaign.Request{Dir: dir, Recipe: recipe})
	for _, level := range plan.Campaign.Levels {
		fmt.Println(len(level.Board.Tiles), level.WinRate)
	}
	// Output:
	// 48 90
	// 56 55
	// 64 20
}
