"""The PCA lab's pages: script name to menu title, main page first."""

PAGES = {"components": "Components"}
