"""Accuracy over many runs."""

import pandas as pd
import plotly.graph_objects as go

from ... import plotting
from .. import experiments
from ..experiments import Sweep
from . import parts

STYLES = {
    experiments.OURS: (plotting.BLUE, "solid"),
    experiments.PLAIN: (plotting.ORANGE, "solid"),
    experiments.PROPAGATION: (plotting.GREEN, "dash"),
    experiments.FEATURES_ONLY: (plotting.PINK, "dash"),
    experiments.CENTRALITIES: (plotting.SKY, "dash"),
    experiments.SHUFFLED: (plotting.GREY, "dot"),
}


def by_budget(sweep: Sweep) -> go.Figure:
    ticks = {"type": "log", "tickvals": experiments.SWEPT_BUDGETS, "showgrid": False}
    return plotting.figure(
        _bands(sweep),
        "Labels per class",
        xaxis=ticks,
        yaxis=parts.percent_axis("Accuracy on the other nodes"),
    )


def by_depth(sweep: Sweep) -> go.Figure:
    return plotting.figure(
        _bands(sweep),
        "Layers",
        xaxis={"tickvals": experiments.DEPTHS, "showgrid": False},
        yaxis=parts.percent_axis("Accuracy on the other nodes"),
        showlegend=False,
    )


def variety(left: pd.Series) -> go.Figure:
    line = go.Scatter(
        x=left.index, y=left, mode="lines+markers", hovertemplate="%{y:.1%}<extra></extra>"
    )
    return plotting.figure(
        [line],
        "Rounds of averaging, with no training",
        xaxis={"dtick": 2, "showgrid": False},
        yaxis=parts.percent_axis("Variance left between nodes"),
    )


def _bands(sweep: Sweep) -> list[go.Scatter]:
    """Each method's mean, in a band of one standard deviation."""
    bands, lines, summary = [], [], sweep.summary
    for method, (colour, dash) in STYLES.items():
        if method not in summary.index:
            continue
        levels, mean, spread = summary.loc[method].reset_index().to_numpy().T
        band = go.Scatter(
            x=[*levels, *levels[::-1]],
            y=[*(mean + spread), *(mean - spread)[::-1]],
            mode="none",
            fill="toself",
            fillcolor=plotting.faded(colour, 0.13),
            hoverinfo="skip",
            legendgroup=method,
            showlegend=False,
        )
        line = go.Scatter(
            x=levels,
            y=mean,
            customdata=spread,
            name=method,
            legendgroup=method,
            mode="lines+markers",
            line={"color": colour, "dash": dash, "width": 3 if dash == "solid" else 2},
            hovertemplate=f"{method}: %{{y:.1%}} ± %{{customdata:.1%}}<extra></extra>",
        )
        bands.append(band)
        lines.append(line)
    return bands + lines
