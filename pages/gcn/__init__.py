"""The graph lab's pages: script name to menu title, main page first."""

PAGES = {
    "train": "Train",
    "compare": "Does the graph help?",
    "depth": "Are more layers better?",
    "layer": "Inside a layer",
    "explain": "Explain a prediction",
    "structure": "Structure",
    "links": "Missing links",
    "choose": "Choose what to label",
}
