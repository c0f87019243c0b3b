"""Conversions that MATLAB's page on sprintf does not list."""

import pytest

from nntoolbox.core.errors import ToolboxWarning
from nntoolbox.matlab import sprintf


@pytest.mark.parametrize("template", ["%lld", "%llu", "%ld", "%hd", "%hhd", "%llx", "%.0Lf", "%lg"])
def test_a_length_modifier_changes_nothing(template):
    assert sprintf(f"<{template}>", 5) == "<5>"  # as C's printf gives


@pytest.mark.parametrize("rest", ["%y and more", "%", "%\\n", "%5", "%I64d"])
def test_an_invalid_conversion_ends_the_output_and_says_so(rest):
    # The page: "prints all text up to the invalid operator or character and discards the rest".
    with pytest.warns(ToolboxWarning, match="not a valid conversion"):
        assert sprintf(f"got %d{rest}", 5) == "got 5"
