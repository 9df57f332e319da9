"""Networks on raw inputs and on components, compared."""

import numpy as np
import plotly.graph_objects as go

from ... import plotting
from ..contest import Contest, Run, Sweep

RAW, PLAIN, NORMALISED = plotting.GREY, plotting.BLUE, plotting.ORANGE


def error_against_time(contest: Contest) -> go.Figure:
    """Held-out error as training goes. The networks on components first wait for PCA."""
    scale = 100 if contest.classification else 1
    runs = [
        (f"Raw inputs ({contest.raw.inputs:,})", contest.raw, RAW),
        (f"Components ({contest.k:,})", contest.plain, PLAIN),
        (f"Normalised components ({contest.k:,})", contest.normalised, NORMALISED),
    ]
    traces = [
        go.Scatter(
            x=1000 * run.times,
            y=scale * run.errors,
            name=name,
            mode="lines+markers",
            line={"color": colour, "width": 2.5},
            marker={"size": [0] * (len(run.times) - 1) + [10], "opacity": 1, "line": {"width": 0}},
            hovertemplate="%{y:.3~g} after %{x:,.0f} ms",
        )
        for name, run, colour in runs
    ]
    wait = 1000 * contest.plain.pca_seconds
    pause = {
        "type": "rect",
        "x0": 0,
        "x1": wait,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "fillcolor": plotting.faded(PLAIN, 0.1),
        "line": {"width": 0},
        "name": "Time spent on PCA",
        "showlegend": True,
    }
    # The first checkpoints can be far worse than the rest, and would flatten what matters.
    top = (
        1.1
        * scale
        * max(max(run.errors[len(run.errors) // 30 :].max(), 1.5 * run.error) for _, run, _ in runs)
    )
    return plotting.figure(
        traces,
        "Training time, PCA included (ms)",
        "Held-out error (%)" if contest.classification else "Held-out error (RMSE)",
        height=340,
        shapes=[pause],
        xaxis={"rangemode": "tozero"},
        yaxis={"range": [-0.02 * top, top]} if top else {},
    )


def results_against_k(contests: Sweep) -> go.Figure:
    """The held-out result at each k, against the result for raw inputs."""
    first = contests[0]

    def score(run: Run) -> float:
        return 100 * (1 - run.error) if first.classification else run.error

    lines = [
        ("Components", PLAIN, [score(each.plain) for each in contests]),
        ("Normalised components", NORMALISED, [score(each.normalised) for each in contests]),
    ]
    title = "Held-out accuracy (%)" if first.classification else "Held-out error (RMSE)"
    return _against_k(contests, title, score(first.raw), lines)


def parameters_against_k(contests: Sweep) -> go.Figure:
    """The size of the network at each k, against its size for raw inputs."""
    lines = [("Components", PLAIN, [float(each.plain.parameters) for each in contests])]
    figure = _against_k(contests, "Parameters in the network", contests[0].raw.parameters, lines)
    return figure.update_yaxes(rangemode="tozero")


def _against_k(
    contests: Sweep, title: str, raw: float, lines: list[tuple[str, str, list[float]]]
) -> go.Figure:
    ks = [contest.k for contest in contests]
    dashed = {"color": RAW, "dash": "dash"}
    traces = [
        go.Scatter(x=[ks[0], ks[-1]], y=[raw, raw], name="Raw inputs", mode="lines", line=dashed),
        *(go.Scatter(x=ks, y=y, name=name, line_color=colour) for name, colour, y in lines),
    ]
    ticks = {"type": "linear" if (np.diff(ks) == 1).all() else "log", "tickvals": ks}
    return plotting.figure(traces, "Components (k)", title, height=340, xaxis=ticks)
