"""The home page on a cold server, beside the barest Streamlit app with a chart."""

import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.harness import Comparison
from tests.browser import driver

BARE = """
import plotly.graph_objects as go
import streamlit as st

st.title("Bare")
st.plotly_chart(go.Figure(go.Scatter(y=[0, st.slider("Height", 1, 10)])))
"""


def first_paint(browser, command):
    """Seconds from starting the server to a title on the screen."""
    start = time.perf_counter()
    with driver.serve(command) as address, driver.visitor(browser, address) as page:
        page.goto("/", wait_until="commit")
        page.wait_for_function("document.querySelector('h1')")
        return time.perf_counter() - start


def run():
    if driver.CHROMIUM is None:
        return
    with tempfile.TemporaryDirectory() as folder, driver.chromium() as browser:
        script = Path(folder, "bare.py")
        script.write_text(BARE)
        bare = [sys.executable, "-m", "streamlit", "run", script, "--server.address", "localhost"]
        bare += ["--browser.gatherUsageStats", "false"]
        rounds = [[first_paint(browser, each) for each in (driver.SADNA, bare)] for _ in range(3)]
    ours, peer = map(min, zip(*rounds, strict=True))
    yield Comparison("Cold start to the home page", ours, "bare Streamlit page", peer)
