"""Room for charts with several panels."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

STYLE = """<style>
[class*="st-key-panorama_"] { overflow-x: auto; overflow-y: hidden; }
[class*="st-key-panorama_"] [data-testid="stElementContainer"]:has([data-testid="stPlotlyChart"]) {
  min-width: 880px;
}
</style>"""


def panorama(name: str) -> DeltaGenerator:
    """On a narrow screen, a chart in here scrolls sideways instead of being crushed."""
    st.html(STYLE)
    return st.container(key=f"panorama_{name}")
