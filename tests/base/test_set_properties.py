"""Membership of a few doubles takes a way of its own."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from nntoolbox.matlab import ismember


@given(st.data(), st.integers(0, 3), st.sampled_from([(), ("rows",)]))
def test_membership_is_the_same_with_and_without_its_places(data, width, options):
    elements = st.sampled_from([0.0, -0.0, 1.0, np.inf, np.nan])
    A, B = (data.draw(arrays(float, (data.draw(st.integers(0, 4)), width), elements=elements)) for _ in range(2))
    alone, (found, _) = ismember(A, B, *options), ismember(A, B, *options, nargout=2)
    assert type(alone) is type(found)
    assert np.array_equal(alone, found)
