"""The AdaNet lab's pages: script name to menu title, main page first."""

PAGES = {"grow": "Watch it grow", "rivals": "Is it worth it?", "penalty": "What the penalty buys"}
