"""The translator gives what Python gives, or refuses with the line."""

import importlib.util
import random
import struct
import textwrap

import pytest
import wasmtime

from castle_widget.solver.addresses import fields_of
from translator.build import CHECKED, FAST, compile_c, digest_section
from translator.expressions import UntranslatableError
from translator.program import translate
from translator.solver import FOR_TESTS, SHIPPED, solver_source

HEADING = """\
from typing import Annotated, NamedTuple
from castle_widget.solver.kernels.space import Array, Integers
class Space(NamedTuple):
    size: int
    wide: Annotated[Integers, Array(64, 4)]
    narrow: Annotated[Integers, Array(32, 4)]
LAST, HALF = -1, 0.5
def counted(space: Space) -> int:
    space.wide[0] += 1
    return space.wide[0]
def nothing(a: int) -> None:
    pass
def unannotated(a):
    return a
def kernel(space: Space, a: int, b: int) -> int:
"""
FIRST_LINE = HEADING.count("\n") + 1


def kernel_module(body, folder):
    path = folder / "sample.py"
    path.write_text(HEADING + textwrap.indent(body, "    ") + "\n")
    spec = importlib.util.spec_from_file_location("sample", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.parametrize("module", [SHIPPED, FOR_TESTS], ids=lambda module: module.path.name)
def test_the_committed_module_was_built_from_todays_kernels(module):
    is_fresh = module.path.read_bytes().endswith(digest_section(solver_source(), module.flags))
    assert is_fresh, f"{module.path.name} is stale: run `make solver`."


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("return a / b", "no such operator"),
        ("return a**2", "no such operator"),
        ("return a is b", "no such operator"),
        ("return a + 0.5", "an integer of at most 63 bits"),
        ("return a + HALF", "an integer of at most 63 bits"),
        ("return a & 0xFFFFFFFFFFFFFFFF", "an integer of at most 63 bits"),
        ("return space.wide[-1]", "count from the end"),
        ("return space.wide[LAST]", "count from the end"),
        ("space.wide[~a] = 1", "count from the end"),
        ("return space.wide[1:]", "no such expression"),
        ("return space.wide", "only an integer"),
        ("return space.width", "no such field"),
        ("return space.size[0]", "must be an array"),
        ("return [a, b][0]", "must be an array"),
        ("return (c := a)", "no such expression"),
        ("return abs(a)", "cannot make this call"),
        ("return min(space.wide)", "cannot make this call"),
        ("return counted(space=space)", "by position"),
        ("return counted()", "every argument"),
        ("return counted(space.wide)", "the whole space"),
        ("return nothing(a)", "returns no value"),
        ("return absent", "a name in the kernel's module"),
        ("return", "no such statement"),
        ("assert a", "no such statement"),
        ("c: int = a", "no such statement"),
        ("space.size = a", "can be assigned to"),
        ("space = a", "can be assigned to"),
        ("a = space.wide", "no other use"),
        ("if a: wide = space.wide", "outside any block"),
        ("a, b = b, a, a", "one value"),
        ("for a in space.wide: pass", "over a range"),
        ("for a in range(0, 9, b): pass", "step of a range"),
        ("while a: pass\nelse: pass", "no such statement"),
    ],
)
def test_what_has_no_exact_translation_is_refused_with_its_line(line, reason, tmp_path):
    module = kernel_module(f"b += 1\n{line}", tmp_path)
    with pytest.raises(UntranslatableError, match=f"sample.py, line {FIRST_LINE + 1}: .*{reason}"):
        translate(module.Space, [module.kernel], {})


@pytest.mark.parametrize(
    ("line", "reason"),
    [("return kernel(space, b, a)", "call itself"), ("unannotated(space)", "must be annotated")],
)
def test_a_function_that_cannot_be_a_kernel_is_refused(line, reason, tmp_path):
    module = kernel_module(line, tmp_path)
    with pytest.raises(UntranslatableError, match=rf"sample.py, line \d+: .*{reason}"):
        translate(module.Space, [module.kernel], {})


# The tests below need the C compiler, which `make test-slow` installs.


def compiled(module, flags, size=0):
    """The sample's kernel as a function of `a` and `b`, which gives its result and the arrays."""
    source = translate(module.Space, [module.kernel], {module.kernel: [{"size": 3}]})
    store = wasmtime.Store()
    binary = wasmtime.Module(store.engine, compile_c(source, flags))
    exports = wasmtime.Instance(store, binary, []).exports(store)
    exports["memory"].grow(store, 1)
    address, layout = fields_of(module.Space)["size"].address, struct.Struct("q4q4i")

    def call(a, b):
        exports["memory"].write(store, layout.pack(size, *[0] * 8), address)
        result = exports["kernel"](store, a, b)
        memory = exports["memory"].read(store, address, address + layout.size)
        return result, list(layout.unpack(memory)[1:])

    return call


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        "return (a // (b or 7)) * 1000 + a % (b or 7)",
        "return (a << 40) >> (b & 127)",
        "return a * 0x2545F4914F6CDD1D & (1 << 62) - 1",
        "return a.bit_count() * 100 + b.bit_length()",
        "return (a and b) * 1000 + (a or b) + (not a) + ~(a < b)",
        "return min(a, b, 3) * 1000 + max(a, -b, len(space.narrow)) + space.size",
        "return counted(space) - 3 * counted(space) + min(counted(space), -counted(space))",
        "return a < counted(space) <= b != counted(space)",
        "space.wide[0] -= counted(space)\nspace.narrow[counted(space)] += a\nreturn a",
        "wide = space.wide\na, wide[a & 3], b = b, a, a\nwide[0] = b = b + 1\nreturn a - b",
        "for a in range(a, b):\n    b -= 1\n    a += 5\nreturn a * 1000 + b",
        "for i in range(a, b, -3):\n    if i & 1: continue\n    if i == 8: break\n    b += i\n"
        "return b",
    ],
)
def test_the_translation_gives_what_python_gives(body, tmp_path):
    module, rng = kernel_module(body, tmp_path), random.Random(body)
    pairs = [(a, b) for a in range(-3, 4) for b in range(-3, 4)]
    pairs += [(rng.randint(-200, 200), rng.randint(-200, 200)) for _ in range(300)]
    for flags, size in (FAST, 3), (FAST, 5), (CHECKED, 5):
        call = compiled(module, flags, size)
        for a, b in pairs:
            space = module.Space(size, [0] * 4, [0] * 4)
            assert call(a, b) == (module.kernel(space, a, b), space.wide + space.narrow), (a, b)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "harmless", "harmful"),
    [
        ("return space.wide[a]", 3, 4),
        ("return space.wide[a]", 0, -1),
        ("return 1 << a", 62, 63),
        ("return 1 >> a", 0, -1),
        ("return a * a", 2**31, 2**32),
        ("return a + a", 2**62 - 1, 2**62),
        ("return a * -1", 1 - 2**63, -(2**63)),
        ("return -1 * a", 1 - 2**63, -(2**63)),
        ("return a // -1", 1 - 2**63, -(2**63)),
        # A compiler left to itself works each of these out with no division.
        ("return a // a", 7, 0),
        ("return 0 % a", 7, 0),
        ("b //= a\nreturn 1", 7, 0),
        ("return a and a // 0", 0, 7),
        ("space.narrow[0] = a\nreturn 0", 2**31 - 1, 2**31),
    ],
)
def test_the_checked_build_stops_where_python_would_differ(body, harmless, harmful, tmp_path):
    module = kernel_module(body, tmp_path)
    call = compiled(module, CHECKED)
    assert call(harmless, 0)[0] == module.kernel(module.Space(0, [0] * 4, [0] * 4), harmless, 0)
    with pytest.raises(wasmtime.Trap):
        call(harmful, 0)


@pytest.mark.slow
@pytest.mark.parametrize("body", ["if a: c = 1\nreturn c", "b += 1\nif a: return b"])
def test_a_value_that_may_be_missing_is_refused_with_its_line(body, tmp_path):
    with pytest.raises(UntranslatableError, match=f"sample.py:{FIRST_LINE + 1}"):
        compiled(kernel_module(body, tmp_path), FAST)


@pytest.mark.slow
def test_building_again_gives_the_same_bytes():
    assert compile_c(solver_source(), SHIPPED.flags) == SHIPPED.path.read_bytes()
