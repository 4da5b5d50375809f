"""What a kernel can do beyond arithmetic. Each body is LLVM's text, and none of them runs in Python."""

from collections.abc import Callable
from typing import Any, Protocol, Self, TypeVar, overload

Function = TypeVar("Function", bound=Callable[..., Any])
Number = TypeVar("Number")

WIDTH = 16
"""How many numbers `add_scaled` and `dot` take at once."""
_ROW = f"<{WIDTH} x float>"

DECLARATIONS = """\
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare float @llvm.sqrt.f32(float)
declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.ctpop.i64(i64)
"""


class Pointer(Protocol[Number]):
    """An address. Indexes are not checked, and `pointer[n:]` lies `n` places further on."""

    @overload
    def __getitem__(self, index: int) -> Number: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __setitem__(self, index: int, value: Number) -> None: ...


Words = Pointer[int]
"""Of 64-bit whole numbers."""
Reals = Pointer[float]
"""Of 32-bit fractions."""


def inline(function: Function) -> Function:
    """Marks a kernel that is small enough to copy into each of its callers."""
    vars(function)["is_inline"] = True
    return function


def llvm(body: str) -> Callable[[Function], Function]:
    """Gives a kernel its body as text. With none, the compiled rules define it."""

    def marked(function: Function) -> Function:
        vars(function).update(llvm=body, is_inline=bool(body))
        return function

    return marked


@llvm("%p = inttoptr i64 %address to ptr\nret ptr %p")
def words_at(address: int) -> Words:
    raise NotImplementedError


@llvm("%p = inttoptr i64 %address to ptr\nret ptr %p")
def reals_at(address: int) -> Reals:
    raise NotImplementedError


@llvm("%v = load volatile i8, ptr %flag\n%w = zext i8 %v to i64\nret i64 %w")
def is_raised(flag: Words) -> bool:
    """Reads one byte, which another thread may set."""
    raise NotImplementedError


@llvm(
    "%n = shl i64 %count, 3\n"
    "call void @llvm.memmove.p0.p0.i64(ptr %target, ptr %source, i64 %n, i1 false)\nret i64 0"
)
def move_words(target: Words, source: Words, count: int) -> None:
    raise NotImplementedError


@llvm("%r = call float @llvm.sqrt.f32(float %x)\nret float %r")
def square_root(x: float) -> float:
    raise NotImplementedError


@llvm("%r = fptosi float %x to i64\nret i64 %r")
def whole_part(x: float) -> int:
    raise NotImplementedError


@llvm("%z = call i64 @llvm.ctlz.i64(i64 %x, i1 false)\n%r = sub i64 64, %z\nret i64 %r")
def bit_length(x: int) -> int:
    raise NotImplementedError


@llvm("%r = call i64 @llvm.ctpop.i64(i64 %x)\nret i64 %r")
def bit_count(x: int) -> int:
    raise NotImplementedError


@llvm("%r = lshr i64 %x, %bits\nret i64 %r")
def unsigned_shift(x: int, bits: int) -> int:
    raise NotImplementedError


@llvm(f"""%t = load {_ROW}, ptr %target, align 4
%v = load {_ROW}, ptr %source, align 4
%one = insertelement {_ROW} poison, float %scale, i32 0
%all = shufflevector {_ROW} %one, {_ROW} poison, <{WIDTH} x i32> zeroinitializer
%scaled = fmul {_ROW} %v, %all
%sum = fadd {_ROW} %t, %scaled
store {_ROW} %sum, ptr %target, align 4
ret i64 0""")
def add_scaled(target: Reals, source: Reals, scale: float) -> None:
    raise NotImplementedError


def _quarter(number: int) -> str:
    places = ", ".join(f"i32 {4 * number + place}" for place in range(4))
    return f"%q{number} = shufflevector {_ROW} %p, {_ROW} poison, <4 x i32> <{places}>\n"


@llvm(f"""%a = load {_ROW}, ptr %one, align 4
%b = load {_ROW}, ptr %other, align 4
%p = fmul {_ROW} %a, %b
{"".join(map(_quarter, range(4)))}%low = fadd <4 x float> %q0, %q1
%high = fadd <4 x float> %q2, %q3
%all = fadd <4 x float> %low, %high
%r = call float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %all)
ret float %r""")
def dot(one: Reals, other: Reals) -> float:
    """Adds in a fixed order, so that every machine gives the same result."""
    raise NotImplementedError
