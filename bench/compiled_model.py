#!/usr/bin/env python3
"""usage: compiled_model.py BUILD

Compiles a small language model with pleat and with MLIR, and compares the time that each takes, and that of the two
programs after `clang -O2`."""

import subprocess
import sys
import time
from pathlib import Path

TOKENS, WIDTH, HIDDEN, LAYERS, RUNS = 64, 128, 256, 24, 7
PASSES = (
    "--canonicalize --cse --convert-elementwise-to-linalg --one-shot-bufferize=bufferize-function-boundaries "
    "--convert-bufferization-to-memref --canonicalize --cse --convert-linalg-to-loops --expand-strided-metadata "
    "--lower-affine --canonicalize --cse --convert-scf-to-cf --convert-math-to-llvm --convert-to-llvm "
    "--reconcile-unrealized-casts"
)

Tensor = tuple[str, int, int]


class Model:
    """Writes one function, a line at a time."""

    def __init__(self) -> None:
        self.lines = ["func.func @main() -> i32 {", "%zero = arith.constant 0.0 : f32"]

    def add(self, op: str, rows: int, columns: int) -> Tensor:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {op}")
        return name, rows, columns

    def into(self, op: str, inputs: list[Tensor], output: Tensor) -> Tensor:
        ins = f"{', '.join(tensor[0] for tensor in inputs)} : {', '.join(map(type_of, inputs))}"
        return self.add(f"{op} ins({ins}) outs({output[0]} : {type_of(output)}) -> {type_of(output)}", *output[1:])

    def filled(self, scalar: str, rows: int, columns: int) -> Tensor:
        kind = type_of(("", rows, columns))
        empty = self.add(f"tensor.empty() : {kind}", rows, columns)
        return self.add(f"linalg.fill ins({scalar} : f32) outs({empty[0]} : {kind}) -> {kind}", rows, columns)

    def weights(self, rows: int, columns: int) -> Tensor:
        number = 1 / rows + len(self.lines) * 1e-6
        return self.add(f"arith.constant dense<{number:e}> : {type_of(('', rows, columns))}", rows, columns)

    def product(self, left: Tensor, right: Tensor) -> Tensor:
        return self.into("linalg.matmul", [left, right], self.filled("%zero", left[1], right[2]))

    def pointwise(self, op: str, *inputs: Tensor) -> Tensor:
        return self.add(f"{op} {', '.join(tensor[0] for tensor in inputs)} : {type_of(inputs[0])}", *inputs[0][1:])

    def layer(self, x: Tensor) -> Tensor:
        queries = self.product(x, self.weights(WIDTH, WIDTH))
        scores = self.pointwise("math.tanh", self.product(queries, self.weights(WIDTH, TOKENS)))
        x = self.pointwise("arith.addf", x, self.product(scores, x))
        hidden = self.product(x, self.weights(WIDTH, HIDDEN))
        gated = self.pointwise("arith.mulf", hidden, self.pointwise("math.tanh", hidden))
        return self.pointwise("math.tanh", self.product(gated, self.weights(HIDDEN, WIDTH)))

    def text(self) -> str:
        x = self.weights(TOKENS, WIDTH)
        for _ in range(LAYERS):
            x = self.layer(x)
        ending = ["%first = arith.constant 0 : index", f"%y = tensor.extract {x[0]}[%first, %first] : {type_of(x)}"]
        ending += ["%bits = arith.bitcast %y : f32 to i32", "return %bits : i32", "}"]
        return "\n".join(self.lines + ending)


def type_of(tensor: Tensor) -> str:
    return f"tensor<{tensor[1]}x{tensor[2]}xf32>"


def timed(command: str, folder: Path) -> tuple[float, int]:
    start = time.perf_counter()
    status = subprocess.run(command, shell=True, cwd=folder, check=False).returncode
    return time.perf_counter() - start, status


def compare(commands: list[str], folder: Path) -> tuple[list[float], set[int]]:
    """The least time of each, run in turns, and the exit statuses."""
    rounds = [[timed(command, folder) for command in commands] for _ in range(RUNS)]
    return [min(runs)[0] for runs in zip(*rounds, strict=True)], {status for runs in rounds for _, status in runs}


def main(build: Path) -> None:
    folder = build / "workloads"
    folder.mkdir(exist_ok=True)
    (folder / "model.mlir").write_text(Model().text(), encoding="utf-8")
    compilers = {
        "mlir": f"mlir-opt-22 {PASSES} model.mlir | mlir-translate-22 --mlir-to-llvmir -o mlir.ll",
        "pleat-opt": f"../pleat opt {PASSES} model.mlir --emit-llvm -o pleat-opt.ll",
        "pleat-compile": "../pleat compile model.mlir -o pleat-compile.ll",
    }
    compiling, statuses = compare(list(compilers.values()), folder)
    if statuses != {0}:
        sys.exit("the model could not be compiled")
    for name in compilers:
        subprocess.run(["clang-22", "-w", "-O2", f"{name}.ll", "-o", name, "-lm"], cwd=folder, check=True)
    running, statuses = compare([f"./{name}" for name in compilers], folder)
    if len(statuses) != 1:
        sys.exit("the programs give different results")
    for name, made, ran in zip(compilers, compiling, running, strict=True):
        print(f"{name:14} compiles in {made * 1000:6.1f} ms ({compiling[0] / made:5.1f}x), ", end="")
        print(f"runs in {ran * 1000:6.1f} ms ({ran / running[0]:.2f} of MLIR's)")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
