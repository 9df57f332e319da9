import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core import datasets, pca
from core.pca import figures
from core.progress import finish
from core.tables import Table

TAG = "<a href='x'>"


def analysed(table):
    return finish(pca.analyse(table, pca.analysis.defaults(table).features, pca.Settings()))


def test_peoples_text_is_inert_on_every_chart():
    cells = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 3))).add_prefix(TAG)
    frame = cells.assign(**{TAG: [TAG, "b"] * 6, "name": [f"{TAG}{n}" for n in range(12)]})
    table = Table(frame)
    analysis, features = analysed(table), tuple(cells)
    survey = pca.pcoa.survey(finish(pca.distances.measure(table, features, "cosine", True)))
    charts = [
        figures.scores(analysis, TAG),
        figures.scores_3d(analysis, features[0]),
        figures.biplot(analysis, TAG),
        figures.loadings(analysis.fit, 2),
        figures.matrix(analysis.fit),
        figures.outlier_map(finish(pca.find_outliers(analysis, 2))),
        figures.projection(analysis, finish(pca.project(analysis, table, 2)), TAG),
        figures.turning_axis(finish(pca.axis.turn(table, *features[:2], True)), True),
        figures.distance_map(survey, TAG),
        figures.distance_check(survey),
    ]
    for chart in charts:
        with np.printoptions(threshold=10_000):
            text = str(chart.to_dict())
        assert "&lt;a" in text
        assert "<a " not in text


@pytest.mark.parametrize("colour", [None, "Building", "Frontage (ft)", "Bedrooms"])
def test_every_colouring_draws_every_row_once(colour):
    analysis = analysed(datasets.table("ames"))
    drawn = np.concatenate([trace.x for trace in figures.scores(analysis, colour).data])
    assert_allclose(np.sort(drawn), np.sort(analysis.scores[:, 0]), atol=1e-5)


def test_every_european_city_finds_room_for_its_name():
    table = datasets.table("eurodist")
    chart = figures.distance_map(pca.pcoa.survey(pca.distances.read_distances(table)), None)
    assert list(chart.data[-1].text) == table.frame["City"].tolist()


def test_biplot_names_stay_apart_when_arrows_coincide():
    rng = np.random.default_rng(0)
    cells = rng.normal(size=(100, 1)) + rng.normal(0, 0.01, (100, 8))
    chart = figures.biplot(analysed(Table(pd.DataFrame(cells).add_prefix("c"))), None)
    heights = sorted(trace.y[1] for trace in chart.data if trace.mode == "lines+text")
    assert len(heights) == 8
    assert np.diff(heights).min() > 0.07 * chart.layout.yaxis.range[1]


def test_the_residuals_drawn_in_each_frame_add_up_to_the_variance_lost():
    turning = finish(pca.axis.turn(pca.axis.draw(pca.axis.Cloud()), "x", "y", False))
    frames = figures.turning_axis(turning, revealed=True).frames
    assert sum("PC1" in frame.name for frame in frames) == 1
    for frame, kept in zip(frames, turning.kept, strict=True):
        x, y = frame.data[0].x, frame.data[0].y
        lost = ((x[::3] - x[1::3]) ** 2 + (y[::3] - y[1::3]) ** 2).sum()
        assert lost / (turning.points**2).sum() == pytest.approx(1 - kept, abs=1e-5)
