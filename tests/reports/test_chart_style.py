import matplotlib

from pnp.reports.chart_style import house_figure, svg_bytes


def plot(title=""):
    with house_figure(2, 1) as figure:
        figure.subplots().plot([1, 2])
        figure.suptitle(title)
        return svg_bytes(figure)


def test_a_users_own_matplotlib_settings_change_nothing():
    usual = plot()
    with matplotlib.rc_context({"text.usetex": True, "lines.linewidth": 9}):
        assert plot() == usual


def test_a_title_in_a_script_that_the_fonts_lack_prints_no_warning(recwarn):
    assert plot("खाई 塹壕") != plot()
    assert not [warning for warning in recwarn if warning.category is UserWarning]
