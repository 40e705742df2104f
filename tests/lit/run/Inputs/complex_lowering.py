"""Compares pleat's complex ops with MLIR's lowering. Arguments: scratch file, mlir-opt, mlir-runner, library path."""

import itertools
import math
import random
import re
import struct
import subprocess
import sys
from dataclasses import dataclass

UNARY = [
    "conj",
    "neg",
    "sign",
    "exp",
    "expm1",
    "log",
    "log1p",
    "sqrt",
    "rsqrt",
    "sin",
    "cos",
    "tan",
    "tanh",
]
BINARY = ["add", "sub", "mul", "div", "pow", "atan2"]
OPS = [*UNARY, *BINARY, "powi", "abs", "angle"]
# A formula may cancel and so magnify the library's error: this many ULPs of the larger part, or of 1, are allowed.
SLACK = 64


@dataclass
class Format:
    width: int
    code: str  # for struct
    epsilon: float
    extremes: list[float]

    def bits(self, value: float) -> int:
        return int.from_bytes(struct.pack(self.code, value), "little")

    def value(self, bits: int) -> float:
        return float(
            struct.unpack(
                self.code, bits.to_bytes(8, "little", signed=True)[: self.width // 8]
            )[0]
        )


def inputs(form: Format) -> list[tuple[float, ...]]:
    """Every pair of edge values as the first operand, and all of the special ones against each other."""
    special = [0.0, -0.0, 1.0, -2.5, math.inf, -math.inf, math.nan]
    edges = [*special, -1.0, 0.3, 1e-4, *form.extremes]
    rng = random.Random(1)
    cases: list[tuple[float, ...]] = list(itertools.product(special, repeat=4))
    cases += [
        (x, y, rng.choice(edges), rng.choice(edges)) for x in edges for y in edges
    ]
    return cases + [tuple(rng.uniform(-3, 3) for _ in range(4)) for _ in range(200)]


def program(form: Format, cases: list[tuple[float, ...]]) -> str:
    """Prints both parts of each op's result, as integers, for each case."""
    real, word, pair = f"f{form.width}", f"i{form.width}", f"complex<f{form.width}>"
    table = f"memref<{len(cases)}x4x{real}>"
    data = [[f"0x{form.bits(part):X}" for part in case] for case in cases]
    lines = [
        f"memref.global constant @cases : {table} = dense<{str(data).replace(chr(39), '')}>",
        f"func.func @show(%x: {real}) {{\n%bits = arith.bitcast %x : {real} to {word}",
        f"vector.print %bits : {word}\nreturn\n}}",
        f"func.func @main() {{\n%cases = memref.get_global @cases : {table}",
        *(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 2, 3, len(cases))),
        f"scf.for %i = %c0 to %c{len(cases)} step %c1 {{",
        *(f"%p{n} = memref.load %cases[%i, %c{n}] : {table}" for n in range(4)),
        f"%a = complex.create %p0, %p1 : {pair}\n%b = complex.create %p2, %p3 : {pair}",
        "%turn = arith.index_cast %i : index to i3\n%n = arith.extsi %turn : i3 to i32",
        *(f"%{op} = complex.{op} %a : {pair}" for op in UNARY),
        *(f"%{op} = complex.{op} %a, %b : {pair}" for op in BINARY),
        f"%powi = complex.powi %a, %n : {pair}, i32",
    ]
    for op in ("abs", "angle"):
        lines += [
            f"%{op}_r = complex.{op} %a : {pair}",
            f"%{op} = complex.create %{op}_r, %{op}_r : {pair}",
        ]
    for op, part in itertools.product(OPS, ("re", "im")):
        lines += [
            f"%{op}_{part} = complex.{part} %{op} : {pair}",
            f"func.call @show(%{op}_{part}) : ({real}) -> ()",
        ]
    return "\n".join([*lines, "}\nreturn\n}\n"])


def calling_libm(form: Format, module: str) -> str:
    """MLIR would compile expm1 and log1p as exp(x) - 1 and log(1 + x), which lose small values."""
    suffix, signature = (
        "f" if form.width == 32 else "",
        f"(f{form.width}) -> f{form.width}",
    )
    module = re.sub(
        r"math\.(expm1|log1p) (%\w+) : .*",
        rf"func.call @\1{suffix}(\2) : {signature}",
        module,
    )
    declarations = "".join(
        f"func.func private @{name}{suffix}{signature}\n" for name in ("expm1", "log1p")
    )
    return module.replace("module {\n", "module {\n" + declarations, 1)


def run(command: list[str], text: str = "") -> str:
    return subprocess.run(
        command, input=text, text=True, stdout=subprocess.PIPE, check=True
    ).stdout


def count_differences(
    form: Format, cases: list[tuple[float, ...]], ours: str, theirs: str, slack: int
) -> int:
    left, right = (
        [form.value(int(line)) for line in text.split()] for text in (ours, theirs)
    )
    count = 0
    for index, (x, y) in enumerate(zip(left, right, strict=True)):
        scale = max(
            1, *(abs(part) for part in (x, left[index ^ 1], 0) if math.isfinite(part))
        )
        case, op = divmod(index // 2, len(OPS))
        # A power of such parts multiplies the last bit of its angle without bound.
        if (
            slack
            and OPS[op].startswith("pow")
            and any(part in form.extremes for part in cases[case])
        ):
            continue
        if repr(x) != repr(y) and not 0 < abs(x - y) <= slack * form.epsilon * scale:
            print(
                f"{OPS[op]}{cases[case]}, part {index % 2}: {x} against {y}",
                file=sys.stderr,
            )
            count += 1
    return count


def main() -> None:
    scratch, opt, runner, libraries = sys.argv[1:]

    def interpret(text: str) -> str:
        with open(scratch, "w", encoding="utf-8") as file:
            file.write(text)
        return run(["pleat", "run", scratch])

    to_llvm = [
        f"--convert-{step}" for step in ("scf-to-cf", "vector-to-llvm", "to-llvm")
    ]
    to_llvm.append("--reconcile-unrealized-casts")
    libs = f"--shared-libs={libraries}/libmlir_c_runner_utils.so.22.1"
    for form in (
        Format(32, "<f", 2**-23, [1e-45, -2e-38, 3e38, -1e30, 88.9, -88.9]),
        Format(64, "<d", 2**-52, [5e-324, -3e-308, 1.7e308, -1e200, 709.9, -709.9]),
    ):
        cases = inputs(form)
        source = program(form, cases)
        lowered = run([opt, "--convert-complex-to-standard"], source)
        ours = interpret(source)
        compiled = run([opt, *to_llvm], calling_libm(form, lowered))
        native = run(
            [runner, "-e", "main", "--entry-point-result=void", libs], compiled
        )
        print(
            f"f{form.width}: {len(ours.split())} values,",
            f"{count_differences(form, cases, ours, interpret(lowered), 0)} differ from the lowering,",
            f"{count_differences(form, cases, ours, native, SLACK)} from compiled code",
        )


if __name__ == "__main__":
    main()
