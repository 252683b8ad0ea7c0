"""Labels simulated cells, trains on them and saves the model as the first argument. Then loads the
second argument, and scores it by another measure."""

import sys

import grnwood

cells, truth = grnwood.simulate(genes=10)
labels = grnwood.label(cells)
grnwood.train(cells, labels=labels, method="sign-guided", trees=50).save(sys.argv[1])

edges = grnwood.Model.load(sys.argv[2]).score(importance="variance")
for edge in edges.head(5).itertuples():
    print(edge.TF, "->", edge.target, edge.importance)
