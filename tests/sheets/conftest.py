import pytest

from tests.printed import Printed
from tests.sheets.coloured import component, spec_of


@pytest.fixture
def printed(write_spec, tmp_path):
    """Builds a spec of these components, or of this many plain poker cards."""

    def make(*components, cards=0, **options):
        spec = write_spec(spec_of(*components or [component("cards", cards, backs=False)]))
        return Printed(spec, tmp_path / "output", **options)

    return make
