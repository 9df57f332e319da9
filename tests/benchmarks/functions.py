"""Every public function, on the default data and on a small and a large input."""

import time
from functools import partial

from core import adanet, datasets, gcn, graphs, pca, regression, tables
from core.export import models, spreadsheet
from core.export import regression as export
from tests.awkward import csv
from tests.benchmarks import samples
from tests.benchmarks.harness import Timing, peak_megabytes


def on_a_table(table, target):
    problem = tables.Problem(table, target, table.default_features(target))
    rows = tables.split(problem)
    X, y = rows.X_train, rows.y_train
    line, components = regression.fit(X, y, regression.Settings()), pca.fit(X, pca.Settings())
    searching = partial(adanet.fit, X, y, adanet.Settings("regression"))
    saved = export.model(problem, line)
    return {
        "tables.read": partial(tables.read, csv(table.frame)),
        "tables.split": partial(tables.split, problem),
        "tables.prepare": partial(tables.prepare, X, "standard"),
        "tables.giveaways": partial(tables.giveaways, table, target, problem.features),
        "regression.fit": partial(regression.fit, X, y, regression.Settings()),
        "regression.fit by descent": partial(
            regression.fit, X, y, regression.Settings("gradient_descent")
        ),
        "regression.analyse": partial(regression.analyse, X, y),
        "regression Fit.predict": partial(line.predict, X),
        "pca.fit": partial(pca.fit, X, pca.Settings()),
        "pca Fit.transform": partial(components.transform, X),
        "adanet.fit": searching,
        "adanet Fit.predict": partial(searching().predict, X),
        "models.to_bytes": partial(models.to_bytes, saved),
        "models.load": partial(models.load, models.to_bytes(saved)),
        "spreadsheet.to_csv": partial(spreadsheet.to_csv, table.frame),
    }


def on_a_graph(graph):
    edges = list(zip(*graph.adjacency.nonzero(), strict=True))
    return {
        "graphs.from_arrays": partial(graphs.from_arrays, edges, graph.features, graph.labels),
        "gcn.fit": partial(gcn.fit, graph, gcn.Settings("gcn", 2)),
        "gcn.fit with few_labels": partial(gcn.fit, graph, gcn.Settings("few_labels", 2)),
    }


def run():
    ames = datasets.table("ames")
    cases = {"default": on_a_table(ames, ames.target) | on_a_graph(datasets.graph("cora"))}
    for size, amount in samples.SIZES.items():
        reading = partial(graphs.read, *map(csv, samples.graph(amount)))
        cases[size] = on_a_table(tables.Table(samples.table(amount)), "Outcome")
        cases[size] |= on_a_graph(reading()) | {"graphs.read": reading}
    for size, functions in cases.items():
        for name, function in functions.items():
            megabytes = peak_megabytes(function)  # this call also warms it up
            start = time.perf_counter()
            function()
            yield Timing(name, size, time.perf_counter() - start, megabytes)
