"""usage: count_ops.py BUILD [EXAMPLE.mlir...]

Counts the ops that --simplify leaves, beside mlir-opt's --canonicalize --cse and LLVM's InstCombine. Constants and
terminators do not count. InstCombine is compared with the lowered output of --simplify, on the programs whose ops each
lower to one instruction: in the others it also tidies MLIR's expansions, which no pass on arith can reach. A program
that a peer crashes on, or cannot lower, is left out of that comparison on both sides.
Exits with 1 if --simplify leaves more ops than mlir-opt in any function that mlir-opt gets right.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

Programs = dict[int, str]
Counts = dict[int, int]

SPLIT = "// -----\n"
# The count, dialects and types. Only the first set is lowered: MLIR fails on too many programs of the others.
LOWERED_SET = "scalar integer"
GENERATED = {
    LOWERED_SET: ("2000", "arith", "i1,i8,i16,i32,i64"),
    "integer, vector": ("1000", "arith,math,index", "integer,vector"),
    "float": ("500", "arith,math", "f16,f32,f64"),
    "spirv": ("1000", "spirv", "integer"),
}
MLIR_OP = re.compile(r"^ *(?:%.* = )?(\w+\.[\w.]+)", re.MULTILINE)
MLIR_FREE = re.compile(r".*\.(constant|poison|undef|func|module|yield|return|returnvalue|condition)", re.IGNORECASE)
EXPANDED_BY_LOWERING = re.compile(r"ceildiv|floordiv|mul[su]i_extended")
# These only pack and unpack the results of a function or an intrinsic.
LLVM_OP = re.compile(r"^  %\S+ = (?!insertvalue|extractvalue)", re.MULTILINE)


def find_tool(name: str) -> str | None:
    return shutil.which(f"{name}-22") or shutil.which(name)


def output_of(command: list[str], text: str = "") -> str:
    quick_crashes = os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"}
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True, env=quick_crashes).stdout


def surviving(step: Callable[[Programs], Programs], programs: Programs) -> Programs:
    """Runs the step on all the programs at once, halving the batch to leave out those that it fails on."""
    try:
        return step(programs) if programs else {}
    except subprocess.CalledProcessError:
        if len(programs) == 1:
            return {}
        items = list(programs.items())
        half = len(items) // 2
        return surviving(step, dict(items[:half])) | surviving(step, dict(items[half:]))


def transform(command: list[str], programs: Programs) -> Programs:
    text = output_of([*command, "--split-input-file"], SPLIT.join(programs.values()))
    return dict(zip(programs, text.split(SPLIT), strict=True))


def mlir_counts(programs: Programs) -> Counts:
    return {key: sum(not MLIR_FREE.fullmatch(op) for op in MLIR_OP.findall(text)) for key, text in programs.items()}


def llvm_functions(programs: Programs, mlir_opt: str, then: list[list[str]]) -> Programs:
    """Lowers the programs as one module, pipes that through the commands, and cuts it up again."""
    lower = [mlir_opt, "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"]
    lowered = surviving(lambda batch: transform(lower, batch), programs)

    def translate(batch: Programs) -> Programs:
        text = "".join(
            re.sub(r"@(\w+)", rf"@p{key}_\1", program[program.index("\n") : program.rindex("}")])
            for key, program in batch.items()
        )
        for command in then:
            text = output_of(command, text)
        functions = dict.fromkeys(batch, "")
        for match in re.finditer(r"^define [^\n]*@p(\d+)_.*?^}\n", text, re.MULTILINE | re.DOTALL):
            functions[int(match[1])] += match[0]
        return functions

    only_llvm = {k: text for k, text in lowered.items() if all(op.startswith("llvm.") for op in MLIR_OP.findall(text))}
    return surviving(translate, only_llvm)


def llvm_counts(functions: Programs) -> Counts:
    return {key: len(LLVM_OP.findall(text)) for key, text in functions.items()}


def is_refuted(pleat: str, before: str, after: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "before.mlir"), Path(folder, "after.mlir")
        for path, text in zip(paths, (before, after), strict=True):
            path.write_text(text)
        return subprocess.run([pleat, "check", *paths], capture_output=True, check=False).returncode == 1


def totals(ours: Counts, theirs: Counts) -> list[int | str]:
    """The number of programs that both sides have, and each side's sum over those."""
    shared = ours.keys() & theirs.keys()
    return [len(shared), sum(ours[key] for key in shared), sum(theirs[key] for key in shared)] if shared else ["-"] * 3


def print_row(name: str, cells: Sequence[int | str]) -> None:
    print(f"{name:<18}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def compare(name: str, programs: Programs, pleat: str, lower: bool) -> int:
    """Prints one row, and returns the number of programs in which mlir-opt rightly leaves fewer ops."""
    simplified = transform([pleat, "opt", "--simplify"], programs)
    ours = mlir_counts(simplified)
    cells: list[int | str] = [sum(mlir_counts(transform([pleat, "opt"], programs)).values()), sum(ours.values())]
    worse: list[int] = []
    miscompiled: list[int] = []
    mlir_opt, translate, opt = (find_tool(tool) for tool in ("mlir-opt", "mlir-translate", "opt"))
    if mlir_opt:
        canonicalize = [mlir_opt, "--canonicalize", "--cse"]
        canonical = surviving(lambda batch: transform(canonicalize, batch), programs)
        theirs = mlir_counts(canonical)
        longer = [key for key in theirs if ours[key] > theirs[key]]
        miscompiled = [key for key in longer if is_refuted(pleat, programs[key], canonical[key])]
        worse = [key for key in longer if key not in miscompiled]
        cells += [*totals(ours, theirs), len(worse)]
    if lower and mlir_opt and translate and opt:
        direct = {key: text for key, text in programs.items() if not EXPANDED_BY_LOWERING.search(text)}
        to_llvm = [translate, "--mlir-to-llvmir"]
        combine = [opt, "-S", "-passes=instcombine<no-verify-fixpoint>,early-cse"]
        cells += totals(
            llvm_counts(llvm_functions(simplified, mlir_opt, [to_llvm])),
            llvm_counts(llvm_functions(direct, mlir_opt, [to_llvm, combine])),
        )
    print_row(name, cells)
    for label, keys in ("worse", worse), ("mlir-opt leaves fewer, but `pleat check` refutes its result", miscompiled):
        if keys:
            print(f"  {label}:", *(f"@f{key}" for key in keys))
    return len(worse)


def main() -> int:
    build, *examples = map(Path, sys.argv[1:])
    pleat = str(build / "pleat")
    print(f"{'':<18}{'MLIR ops':>24}{'beside --canonicalize --cse':>48}{'lowered, beside InstCombine':>36}")
    print_row("", ["input", "--simplify", "programs", "--simplify", "mlir-opt", "worse in"]
              + ["programs", "--simplify", "opt"])
    worse = sum(compare(path.stem, {0: path.read_text()}, pleat, lower=True) for path in examples)
    for name, arguments in GENERATED.items():
        text = output_of([str(build / "pleat-generate"), *arguments])
        worse += compare(name, dict(enumerate(text.split(SPLIT))), pleat, lower=name == LOWERED_SET)
    return int(worse > 0)


if __name__ == "__main__":
    sys.exit(main())
