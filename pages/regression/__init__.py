"""The regression lab's pages: script name to menu title, main page first."""

PAGES = {
    "fit": "Fit with both solvers",
    "descent": "Watch it descend",
    "equation": "The normal equation",
    "race": "Which is faster?",
    "analyst": "Intervals and predictions",
}
