import matplotlib

from pnp.playtest.charts import house_figure, svg_bytes


def plot():
    with house_figure(2, 1) as figure:
        figure.subplots().plot([1, 2])
        return svg_bytes(figure)


def test_a_users_own_matplotlib_settings_change_nothing():
    usual = plot()
    with matplotlib.rc_context({"text.usetex": True, "lines.linewidth": 9}):
        assert plot() == usual
