import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.moments import products
from core.progress import finish


@given(st.integers(2, 3000), st.integers(1, 70), st.sampled_from("CF"), st.sampled_from([0, 1e9]))
def test_blocks_add_up_to_the_covariance_at_any_offset(rows, columns, order, offset):
    data = np.random.default_rng(rows).normal(size=(rows, columns + 1)) + offset
    X, y = np.array(data[:, :-1], order=order), data[:, -1]
    gram, sums = finish(products(X, data.mean(axis=0), y))
    covariance = (gram - np.outer(sums, sums) / rows) / (rows - 1)
    np.testing.assert_allclose(covariance, np.cov(data - offset, rowvar=False), atol=1e-12)
    assert sums == pytest.approx(0, abs=rows * 1e-4)
