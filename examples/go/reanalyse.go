// Labels simulated cells, trains on them and saves the model as the first argument. Then loads the
// second argument, and scores it by another measure.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	grnwood "github.com/grnwood/grnwood/bindings/go"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	ctx := context.Background()
	cells, _, err := grnwood.Simulate(ctx, grnwood.Options{"genes": 10})
	check(err)
	defer cells.Close()
	labels, err := grnwood.Label(ctx, cells, nil)
	check(err)
	model, err := grnwood.Train(ctx, cells, labels, grnwood.Options{"method": "sign-guided", "trees": 50})
	check(err)
	check(model.Save(ctx, os.Args[1]))

	model, err = grnwood.LoadModel(ctx, os.Args[2])
	check(err)
	network, err := model.Score(ctx, nil, grnwood.Options{"importance": "variance"})
	check(err)
	edges, err := network.Edges()
	check(err)
	for _, edge := range edges[:5] {
		fmt.Println(edge.Regulator, "->", edge.Target, edge.Score)
	}
}
