import re
import unicodedata

from hypothesis import example, given
from hypothesis import strategies as st

from pnp.export.file_names import FileNames


@given(st.lists(st.text() | st.sampled_from(["a", "A", "a 2", "a.", "", "nul", "é", "e\u0301", "É"])))
@example(["CON", "com1", "LPT¹", " aux ", "..", "Moth", "moth", "Moth 2", "MOTH"])
def test_names_are_legal_and_distinct_on_every_system(texts):
    folder = FileNames()
    names = [folder.new(text) for text in texts]
    assert len({unicodedata.normalize("NFD", name.lower()) for name in names}) == len(texts)
    for name in names:
        assert re.fullmatch(r'[^\x00-\x1f<>:"/\\|?*.]+', name) and name == name.strip()
        assert not re.fullmatch(r"CON|PRN|AUX|NUL|(COM|LPT)[\d¹²³]", name.upper())
