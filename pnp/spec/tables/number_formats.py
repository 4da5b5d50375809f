"""Shows a workbook's number as its cell format does: 0.45 as `45%`, 7 as `007`, 45000 as a date."""

import math
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_TOKEN = re.compile(
    r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL
)
_DIGITS = ("0", "#", "?")
_EXACT = Context(prec=800, rounding=ROUND_HALF_UP)
# Excel shows its built-in short date in the reader's own order, which the file does not hold.
_ISO_DATE = "yyyy-mm-dd"
_LOCAL_DATES = {"mm-dd-yy": _ISO_DATE, "m/d/yy": _ISO_DATE, "m/d/yy h:mm": f"{_ISO_DATE} h:mm"}
_ASIAN_TIMES = {32: "h:mm", 33: "h:mm:ss"}
_ENGLISH, _READERS_OWN = 0x09, 0x00  # The last byte of a Windows locale number.
_LAST_DAY = 2_900_000  # Near the year 9999.
EPOCH_1900 = datetime(1899, 12, 30)
EPOCH_1904 = datetime(1904, 1, 1)


class UnknownFormat(ValueError):
    pass


def built_in_format(format_id: int) -> str:
    """XLS and XLSX number these alike. Those of East Asia and Thailand depend on the reader's country."""
    from xlrd.formatting import FDT, std_format_code_types, std_format_strings

    unnamed = _ISO_DATE if std_format_code_types.get(format_id) == FDT else "General"
    return str(std_format_strings.get(format_id) or _ASIAN_TIMES.get(format_id, unnamed))


def formatted(number: float, code: str, epoch: datetime = EPOCH_1900) -> str:
    """The text that a cell of this format shows. Raises UnknownFormat rather than guess."""
    if code == "General" and math.isfinite(number):
        return plain(number or 0)
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(_LOCAL_DATES.get(code, code)[:255] or "General"):
        if token == ";":
            sections.append([])
        elif re.match(r"\[([<>=~]|dbnum|natnum)", token, re.IGNORECASE):  # Conditions, calendars, numerals.
            raise UnknownFormat(code)
        else:
            sections[-1].append(token)
    has_own_sign = number < 0 and len(sections) > 1 and "@" not in sections[1]
    tokens = sections[1 if has_own_sign else 2 if number == 0 and len(sections) > 2 else 0]
    try:
        if _is_a_moment(tokens):
            _require_western(tokens)
            return _moment(number, tokens, epoch)
        text = _number(Decimal(f"{abs(number):.15g}"), tokens)
    except (ArithmeticError, ValueError) as error:
        raise UnknownFormat(code) from error
    return f"-{text}" if number < 0 and not has_own_sign and re.search("[1-9]", text) else text


def plain(number: float) -> str:
    """A number in the General format, which rounds its decimals to fit ten digits."""
    if not math.isfinite(number):
        return str(number)
    exact = Decimal(f"{number:.15g}")
    decimals = 5 - exact.adjusted() if abs(number) < 1e-4 else max(0, 9 - max(0, exact.adjusted()))
    return format(_EXACT.quantize(exact, Decimal(1).scaleb(-decimals)).normalize(_EXACT), "f")


def stand_in(number: float, code: str, epoch: datetime) -> str:
    """What prints where the format cannot be followed: a date in figures, a time, or the bare number."""
    if not _is_a_moment(_TOKEN.findall(code[:255])) or not 0 <= number < _LAST_DAY:
        return plain(number)
    parts = [_ISO_DATE] * (number >= 1) + ["hh:mm"] * (number < 1 or number % 1 > 0)
    return formatted(number, " ".join(parts), epoch)


def _is_a_moment(tokens: list[str]) -> bool:
    has_digits = any(token in _DIGITS for token in tokens)
    units = r"[ymdhs]+|\[[hms]+\]" if has_digits else r"[ymdhs]+|\[[hms]+\]|[abegnqrw]"
    return any(re.fullmatch(units, token, re.IGNORECASE) for token in tokens)


def _require_western(tokens: list[str]) -> None:
    """Refuses eras, other calendars and numerals, and names in any language but English."""
    has_names = any(re.fullmatch("m{3,}|d{3,}|am/pm", token, re.IGNORECASE) for token in tokens)
    for token in map(str.lower, tokens):
        if re.fullmatch("[abegnqrw]|e[+-]", token):
            raise ValueError(token)
        if not (locale := re.fullmatch(r"\[\$[^-\]]*-(.+)\]", token)):
            continue
        if re.fullmatch("[0-9a-f]{1,8}", locale[1]):
            numerals, calendar, *country = int(locale[1], 16).to_bytes(4)
            is_western = numerals < 2 and calendar < 3
            is_english = country[1] in (_ENGLISH, _READERS_OWN)
        else:
            is_western, is_english = "," not in locale[1], locale[1].startswith(("en", "x-sys"))
        if not is_western or (has_names and not is_english):
            raise ValueError(token)


def _literal(token: str) -> str:
    if currency := re.match(r"\[\$([^-\]]*)", token):
        return currency[1]
    if len(token) > 1:
        return {'"': token[1:-1], "\\": token[1], "_": "", "*": "", "[": ""}.get(token[0], token)
    return token


def _number(size: Decimal, tokens: list[str]) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(plain(float(size)) if t.lower() in ("general", "@") else _literal(t) for t in tokens)
    start = places[0] - (tokens[places[0] - 1 : places[0]] == ["."])
    if "/" in tokens[start:]:
        return "".join(map(_literal, tokens[:start])) + _fraction(
            size, "".join(map(_literal, tokens[start:]))
        )
    end = places[-1] + 1
    size *= 100 ** tokens.count("%")
    while tokens[end : end + 1] == [","]:
        size, end = size / 1000, end + 1
    pattern = tokens[start : places[-1] + 1]
    exponent_at = next((i for i, token in enumerate(pattern) if token.lower() in ("e+", "e-")), None)
    if exponent_at is None:
        body = _digits(size, pattern)
    else:
        power = size.adjusted() if size else 0
        whole_places = "".join(pattern[:exponent_at]).partition(".")[0]
        power -= power % max(1, len(whole_places))  # `##0.0E+0` goes by thousands.
        exponent = f"{power:+0{len(pattern) - exponent_at}d}"
        body = f"{_digits(size.scaleb(-power), pattern[:exponent_at])}E{exponent}"
    return "".join(map(_literal, tokens[:start])) + body + "".join(map(_literal, tokens[end:]))


def _digits(size: Decimal, pattern: list[str]) -> str:
    point = pattern.index(".") if "." in pattern else len(pattern)
    whole_pattern, part_pattern = pattern[:point], pattern[point + 1 :]
    decimals = sum(token in _DIGITS for token in part_pattern)
    whole, _, part = format(_EXACT.quantize(size, Decimal(1).scaleb(-decimals)), "f").partition(".")
    whole = whole.lstrip("0").zfill(whole_pattern.count("0"))
    part = part.rstrip("0").ljust(part_pattern.count("0"), "0")
    if "," in whole_pattern:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    else:
        whole = _threaded(whole, whole_pattern)
    return f"{whole}.{part}" if point < len(pattern) else whole


def _threaded(digits: str, pattern: list[str]) -> str:
    """Fills a pattern such as `00-000` from the right."""
    text = ""
    for token in reversed(pattern):
        if token in _DIGITS:
            text, digits = digits[-1:] + text, digits[:-1]
        else:
            text = _literal(token) + text
    return digits + text


def _fraction(size: Decimal, pattern: str) -> str:
    match = re.fullmatch(r"([#0?]+ +)?[#0?]+ */ *([1-9]\d*|[#0?]+)(.*)", pattern)
    if not match:
        raise ValueError(pattern)
    if match[2][0] in _DIGITS:
        top, bottom = Fraction(size).limit_denominator(10 ** len(match[2]) - 1).as_integer_ratio()
    else:
        top, bottom = round(size * int(match[2])), int(match[2])
    whole, top = divmod(top, bottom) if match[1] else (0, top)
    parts = ([str(whole)] if whole else []) + ([f"{top}/{bottom}"] if top else [])
    return (" ".join(parts) or "0") + match[3]


def _moment(days: float, tokens: list[str], epoch: datetime) -> str:
    seconds = round(days * 86_400)
    moment = epoch + timedelta(seconds=seconds)
    codes = [token.lower() for token in tokens]
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in codes else moment.hour
    numbers = {"d": moment.day, "m": moment.month, "h": hour, "s": moment.second}
    elapsed = {"[h": seconds // 3600, "[m": seconds // 60, "[s": seconds}
    names = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "yy": "%y", "yyyy": "%Y", "am/pm": "%p"}
    units = [
        (i, code.strip("[")[0]) for i, code in enumerate(codes) if re.fullmatch(r"[ymdhs]+|\[[hms]+\]", code)
    ]
    # `m` means minutes after hours or before seconds, and otherwise the month.
    minutes_at = {
        index
        for n, (index, unit) in enumerate(units)
        if unit == "m" and ((n and units[n - 1][1] == "h") or (units[n + 1 :] and units[n + 1][1] == "s"))
    }
    parts = []
    for index, code in enumerate(codes):
        if code in names:
            parts.append(moment.strftime(names[code]))
        elif re.fullmatch(r"\[[hms]+\]", code):
            parts.append(str(elapsed[code[:2]]).zfill(len(code) - 2))
        elif re.fullmatch(r"([dmhs])\1?", code):
            parts.append(str(moment.minute if index in minutes_at else numbers[code[0]]).zfill(len(code)))
        elif re.fullmatch("[ymdhs]+|0|a/p", code):
            raise ValueError(code)
        else:
            parts.append(_literal(tokens[index]))
    return "".join(parts)
