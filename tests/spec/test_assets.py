import pytest

from pnp.spec.reading.assets import AssetFinder, BadAsset


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Art").mkdir()
    for name in ("Moth.PNG", "Pin\u0303a.png"):
        (tmp_path / "Art" / name).write_bytes(name.encode())
    return tmp_path


@pytest.mark.parametrize(
    "typed",
    [
        "art/moth.png",
        r"art\moth.png",
        r".\Art\Moth.PNG ",
        r'"C:\Users\me\game\art\moth.png"',
        "/gone/art/moth.png",
        "art/../art/moth.png",
    ],
)
def test_case_slashes_and_another_computers_paths_do_not_matter(folder, typed):
    assert AssetFinder(folder).find(typed).read(100) == b"Moth.PNG"


def test_accents_match_however_they_are_stored(folder):
    assert AssetFinder(folder).find("art/piña.png").size_bytes


def test_a_full_path_on_this_computer_is_followed(folder):
    assert AssetFinder(folder / "elsewhere").find(str(folder / "Art" / "Moth.PNG")).name == "Moth.PNG"


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("art/moht.png", "did you mean `Moth.PNG`?"),
        ("art/moth", "did you mean `Moth.PNG`?"),
        ("art", "not a folder"),
        ("a\0b", "check its name"),
        ("https://example.invalid/moth.png", "never uses the network"),
    ],
)
def test_a_file_that_is_not_there(folder, typed, hint):
    with pytest.raises(BadAsset) as caught:
        AssetFinder(folder).find(typed)
    assert caught.value.code == "file-not-found" and hint in caught.value.hint


def test_names_that_differ_only_in_case_are_not_guessed_between(folder):
    (folder / "Art" / "MOTH.png").write_bytes(b"other")
    if len(list((folder / "Art").iterdir())) == 2:
        pytest.skip("this file system cannot hold both")
    with pytest.raises(BadAsset, match="could be"):
        AssetFinder(folder).find("art/moth.png")


def test_a_file_past_the_limit_is_refused(folder):
    with pytest.raises(BadAsset, match="too-large"):
        AssetFinder(folder).find("art/moth.png").read(3)


def test_a_file_one_folder_down_is_suggested(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/Moth.PNG").touch()
    with pytest.raises(BadAsset, match="did you mean `art/Moth"):
        AssetFinder(tmp_path).find("moth.png")
