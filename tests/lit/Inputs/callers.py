"""Writes a caller for a generated program, so that the interpreter and compiled code can be compared.

`@call_NAME(%log)` passes fixed arguments, and then logs every lane of the results and of the memref arguments. The
first word of the log counts the rest."""

import math
import random
import re
from dataclasses import dataclass

LOG_WORDS = 1024
LOG = f"memref<{LOG_WORDS}xi64>"
FLOAT_BITS = {"bf16": 16, "tf32": 19}

NOTE = f"""
func.func private @note(%log: {LOG}, %word: i64) {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %count = memref.load %log[%zero] : {LOG}
  %next = arith.addi %count, %one : i64
  %place = arith.index_cast %next : i64 to index
  memref.store %next, %log[%zero] : {LOG}
  memref.store %word, %log[%place] : {LOG}
  return
}}
"""


@dataclass
class Type:
    text: str
    keyword: str  # empty for a scalar
    sizes: list[int | None]
    element: str
    layout: str

    @staticmethod
    def parse(text: str) -> "Type":
        shaped = re.fullmatch(r"(tensor|memref|vector)<((?:[\d?]+x)*)(complex<\w+>|\w+)(?:, (.*))?>", text)
        if not shaped:
            return Type(text, "", [], text, "")
        sizes = [None if size == "?" else int(size) for size in shaped[2].split("x")[:-1]]
        return Type(text, shaped[1], sizes, shaped[3], shaped[4] or "")


def split_list(text: str) -> list[str]:
    items, depth, start = [], 0, 0
    for index, letter in enumerate(text):
        depth += (letter in "<([") - (letter in ">)]")
        if letter == "," and not depth:
            items.append(text[start:index].strip())
            start = index + 1
    return [*items, text[start:].strip()] if text.strip() else []


def is_float(element: str) -> bool:
    return element in FLOAT_BITS or element.startswith("f")


def width(element: str) -> int:
    return FLOAT_BITS.get(element) or (64 if element == "index" else int(re.findall(r"\d+", element)[0]))


def shaped(keyword: str, sizes: list[int], element: str) -> str:
    return f"{keyword}<{''.join(f'{size}x' for size in sizes)}{element}>"


class Caller:
    def __init__(self, dice: random.Random, small: bool) -> None:
        self.dice = dice
        self.small = small  # keeps sums exact in any order
        self.lines: list[str] = []

    def add(self, text: str) -> str:
        name = f"%t{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name

    def index(self, number: int) -> str:
        return self.add(f"arith.constant {number} : index")

    # Arguments

    def literal(self, element: str) -> str:
        if element == "i1":
            return self.dice.choice(["true", "false"])
        if element == "index" and self.small:
            return str(self.dice.randrange(6))
        bits = width(element)
        if is_float(element) and (self.small or self.dice.random() < 0.4) and "E8M0" not in element:
            return f"{self.dice.randrange(-3, 5)}.0"
        edges = [0, 1, 2, 3, -1, -2, 1 << bits - 1, (1 << bits - 1) - 1]
        number = self.dice.choice(edges) if self.dice.random() < 0.6 else self.dice.getrandbits(bits)
        return hex(number % (1 << bits)) if element != "index" else str((number + 2**63) % 2**64 - 2**63)

    def nested(self, sizes: list[int], element: str) -> str:
        if not sizes:
            return self.literal(element)
        return f"[{', '.join(self.nested(sizes[1:], element) for _ in range(sizes[0]))}]"

    def scalar(self, element: str) -> str:
        if element.startswith("complex"):
            part = element[len("complex<") : -1]
            return self.add(f"complex.create {self.scalar(part)}, {self.scalar(part)} : {element}")
        literal = self.literal(element)
        return self.add(f"arith.constant {literal}" + ("" if element == "i1" else f" : {element}"))

    def buffer(self, wanted: Type, sizes: list[int]) -> tuple[str, str, Type]:
        """A memref of the wanted type, and the flat buffer under it with its type."""
        dense = [math.prod(sizes[i + 1 :]) for i in range(len(sizes))]
        layout = re.fullmatch(r"strided<\[(.*)\], offset: (.*)>", wanted.layout)
        given = split_list(layout[1]) if layout else []
        steps = given or ["?" if None in wanted.sizes[i + 1 :] else str(dense[i]) for i in range(len(sizes))]
        strides = [dense[i] if step == "?" else int(step) for i, step in enumerate(steps)]
        offset = layout[2] if layout else "0"
        start = 1 if offset == "?" else int(offset)
        count = start + 1 + sum((size - 1) * stride for size, stride in zip(sizes, strides, strict=True))
        flat = Type.parse(shaped("memref", [count], wanted.element))
        storage = self.add(f"memref.alloca() : {flat.text}")
        for place in range(count):
            value, at = self.scalar(wanted.element), self.index(place)
            self.lines.append(f"memref.store {value}, {storage}[{at}] : {flat.text}")

        def mixed(numbers: list[int], dynamic: list[bool]) -> str:
            return ", ".join(self.index(n) if hidden else str(n) for n, hidden in zip(numbers, dynamic, strict=True))

        lists = (
            f"offset: [{mixed([start], [offset == '?'])}], sizes: [{mixed(sizes, [s is None for s in wanted.sizes])}], "
            f"strides: [{mixed(strides, [step == '?' for step in steps])}]"
        )
        return self.add(f"memref.reinterpret_cast {storage} to {lists} : {flat.text} to {wanted.text}"), storage, flat

    def value(self, wanted: Type, sizes: list[int]) -> str:
        if not wanted.keyword:
            return self.scalar(wanted.element)
        exact = shaped(wanted.keyword, sizes, wanted.element)
        constant = self.add(f"arith.constant dense<{self.nested(sizes, wanted.element)}> : {exact}")
        return constant if exact == wanted.text else self.add(f"tensor.cast {constant} : {exact} to {wanted.text}")

    # The log

    def log_scalar(self, value: str, element: str) -> None:
        if element.startswith("complex"):
            for part in ("re", "im"):
                self.log_scalar(self.add(f"complex.{part} {value} : {element}"), element[len("complex<") : -1])
            return
        bits = width(element)
        if element == "index":
            value = self.add(f"arith.index_cast {value} : index to i64")
        elif is_float(element):
            is_nan = self.add(f"arith.cmpf uno, {value}, {value} : {element}")
            pattern = self.add(f"arith.bitcast {value} : {element} to i{bits}")
            value = self.add(f"arith.select {is_nan}, {self.add(f'arith.constant -1 : i{bits}')}, {pattern} : i{bits}")
        for shift in range(0, bits, 64):
            word = value
            if bits > 64:
                word = self.add(f"arith.shrui {value}, {self.add(f'arith.constant {shift} : i{bits}')} : i{bits}")
            if bits != 64:
                word = self.add(f"arith.{'trunci' if bits > 64 else 'extui'} {word} : i{bits} to i64")
            self.lines.append(f"func.call @note(%log, {word}) : ({LOG}, i64) -> ()")

    def log_lanes(self, value: str, given: Type, position: list[int]) -> None:
        if len(position) == len(given.sizes):
            self.log_scalar(
                self.add(f"vector.extract {value}{position} : {given.element} from {given.text}"), given.element
            )
            return
        for lane in range(given.sizes[len(position)] or 0):
            self.log_lanes(value, given, [*position, lane])

    def log_elements(self, value: str, given: Type) -> None:
        zero, one = self.index(0), self.index(1)
        counters = []
        for dimension in range(len(given.sizes)):
            size = self.add(f"{given.keyword}.dim {value}, {self.index(dimension)} : {given.text}")
            counters.append(f"%i{len(self.lines)}")
            self.lines.append(f"scf.for {counters[-1]} = {zero} to {size} step {one} {{")
        read = "tensor.extract" if given.keyword == "tensor" else "memref.load"
        self.log_scalar(self.add(f"{read} {value}[{', '.join(counters)}] : {given.text}"), given.element)
        self.lines += ["}"] * len(counters)

    def log(self, value: str, given: Type) -> None:
        if given.keyword == "vector":
            self.log_lanes(value, given, [])
        elif given.keyword:
            self.log_elements(value, given)
        else:
            self.log_scalar(value, given.element)


def with_caller(program: str) -> tuple[str, str]:
    """The name of the caller, and the program followed by it."""
    head = re.search(r"func\.func @(\w+)\((.*?)\)(?: -> \(?(.*?)\)?)? \{$", program, re.MULTILINE)
    assert head, program
    name, results = head[1], split_list(head[3] or "")
    caller = Caller(random.Random(name), small=bool(re.search("tensor|memref|vector\\.|affine", program)))
    operands, types, buffers = [], [], []
    for argument in split_list(head[2]):
        label, _, text = argument.partition(": ")
        wanted = Type.parse(text)
        stated = re.search(rf"// Written for {label} of sizes \[(.*)\]", program)
        sizes = [int(size) for size in split_list(stated[1])] if stated else [size or 0 for size in wanted.sizes]
        if wanted.keyword == "memref":
            view, storage, flat = caller.buffer(wanted, sizes)
            buffers.append((storage, flat))
        operands.append(view if wanted.keyword == "memref" else caller.value(wanted, sizes))
        types.append(text)
    given = f"%r:{len(results)} = " if results else ""
    signature = f"({', '.join(types)}) -> ({', '.join(results)})"
    caller.lines.append(f"{given}func.call @{name}({', '.join(operands)}) : {signature}")
    for value, kind in [*((f"%r#{i}", Type.parse(text)) for i, text in enumerate(results)), *buffers]:
        caller.log(value, kind)
    body = "\n".join(caller.lines)
    return f"call_{name}", f"{program}func.func @call_{name}(%log: {LOG}) {{\n{body}\nreturn\n}}\n"


def main_function(callers: list[str]) -> str:
    """Prints each caller's log, a word to a line."""
    calls = "".join(
        f"  memref.store %none, %log[%zero] : {LOG}\n  func.call @{name}(%log) : ({LOG}) -> ()\n"
        f"  func.call @show(%log) : ({LOG}) -> ()\n"
        for name in callers
    )
    return f"""
func.func private @show(%log: {LOG}) {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %word = memref.load %log[%zero] : {LOG}
  %count = arith.index_cast %word : i64 to index
  %end = arith.addi %count, %one : index
  scf.for %i = %zero to %end step %one {{
    %next = memref.load %log[%i] : {LOG}
    vector.print %next : i64
  }}
  return
}}
func.func @call_all() {{
  %zero = arith.constant 0 : index
  %none = arith.constant 0 : i64
  %log = memref.alloca() : {LOG}
{calls}  return
}}
func.func @main() -> i32 {{
  func.call @call_all() : () -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}}
"""
