# Labels simulated cells, trains on them and saves the model as the first argument. Then loads the
# second argument, and scores it by another measure.
using Grnwood

cells, truth = simulate(genes = 10)
labels = label(cells)
save(ARGS[1], train(cells; labels, method = "sign-guided", trees = 50))

best = score(load(ARGS[2]); importance = "variance")
for i in 1:5
    println(best.TF[i], " -> ", best.target[i], " ", best.importance[i])
end
