"""The PCA lab's pages: script name to menu title, main page first."""

PAGES = {
    "components": "Components",
    "axis": "Turn an axis",
    "digits": "Rebuild digits",
    "learning": "Does it help learning?",
    "stability": "How stable is it?",
    "trust": "Which to trust?",
    "distances": "Maps from distances",
}
