import matplotlib as mpl
import pytest

from gardenpath.plots.style import grid, use_style, with_legend


@pytest.mark.parametrize(("letters", "rows"), [(2, 1), (20, 2), (38, 3), (80, 6)])
@mpl.rc_context()
def test_a_legend_has_as_few_rows_as_fit(letters, rows):
    use_style()
    figure, [[axes]] = grid(1, 1, 2)
    for digit in "123456":
        axes.plot([0], label=digit * letters)
    [legend] = with_legend(figure).legends
    figure.draw_without_rendering()
    assert legend.get_window_extent().width < figure.bbox.width
    assert len({round(text.get_window_extent().y0) for text in legend.texts}) == rows
