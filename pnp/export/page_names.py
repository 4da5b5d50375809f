"""The names of files that hold one page each."""


def page_file_name(number: int, page_count: int, suffix: str) -> str:
    """Padded with zeros, so that they sort in page order."""
    return f"page-{number:0{max(2, len(str(page_count)))}}.{suffix}"
