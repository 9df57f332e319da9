"""What the graph pages measure."""

from .measure import Measure

MEASURES: dict[str, dict[str, Measure]] = {
    "gcn": {
        "accuracy": Measure("Accuracy", lambda run: run.shown.accuracy, "share"),
        "plain_accuracy": Measure("Plain GCN's accuracy", lambda run: run.plain.accuracy, "share"),
        "few_label_accuracy": Measure(
            "Few-label GCN's accuracy", lambda run: run.ours.accuracy, "share"
        ),
        "given_accuracy": Measure(
            "Accuracy on the given labels", lambda run: run.shown.fit.seen_accuracies[-1], "share"
        ),
        "labels": Measure("Labels seen", lambda run: len(run.shown.fit.labelled)),
        "layers": Measure("Layers", lambda run: run.shown.fit.settings.layers),
        "parameters": Measure("Weights", lambda run: run.shown.fit.parameters),
    },
    "gcn-layer": {
        "first_unit": Measure("The node's unit 1", lambda run: run.layer.output[run.node, 0]),
        "second_unit": Measure("The node's unit 2", lambda run: run.layer.output[run.node, 1]),
        "edges": Measure("Edges", lambda run: run.layer.adjacency.sum() / 2),
    },
    "gcn-links": {
        "gcn_auc": Measure("AUC of the GCN", lambda run: run.gcn_auc),
        "adamic_adar_auc": Measure("AUC of Adamic-Adar", lambda run: run.adamic_adar_auc),
    },
    "gcn-choose": {
        "accuracy": Measure("Accuracy", lambda run: run.attempt.accuracy, "share"),
        "labels": Measure("Labels chosen", lambda run: len(run.attempt.chosen)),
        "classes_found": Measure("Classes found", lambda run: run.attempt.classes_seen),
    },
}
