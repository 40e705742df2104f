"""Builds f(x) = (x + 3) + 4, optimizes it, lists its ops and evaluates it, through ctypes.

usage: python3 embed.py [PATH/TO/libpleat.so]
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from ctypes import (
    CDLL,
    CFUNCTYPE,
    POINTER,
    Structure,
    byref,
    c_bool,
    c_char_p,
    c_int,
    c_size_t,
    c_uint32,
    c_void_p,
    sizeof,
    string_at,
)
from typing import Any


class Handle(Structure):
    """A pleat_op or a pleat_value."""

    _fields_ = [("store", c_void_p), ("index", c_size_t)]


class Location(Structure):
    _fields_ = [("file", c_char_p), ("line", c_uint32), ("column", c_uint32)]


class OpSpec(Structure):
    _fields_ = [
        ("size", c_uint32),
        ("operand_count", c_uint32),
        ("successor_count", c_uint32),
        ("region_count", c_uint32),
        ("name", c_char_p),
        ("operands", POINTER(Handle)),
        ("successors", POINTER(c_void_p)),
        ("result_types", c_char_p),
        ("properties", c_char_p),
        ("attributes", c_char_p),
        ("location", Location),
    ]


class PleatError(Exception):
    pass


Writer = CFUNCTYPE(c_bool, c_void_p, c_void_p, c_size_t)
Out = POINTER(c_void_p)
library = CDLL(sys.argv[1] if len(sys.argv) > 1 else "libpleat.so.0")


def declare(name: str, result: Any, *arguments: Any) -> Any:
    function = library["pleat_" + name]
    function.restype, function.argtypes = result, arguments
    return function


error_diagnostic = declare("error_diagnostic", c_char_p, c_void_p)
error_free = declare("error_free", None, c_void_p)


def raise_error(error: int | None, *_: Any) -> None:
    if error:
        diagnostic = error_diagnostic(error).decode(errors="replace")
        error_free(error)
        raise PleatError(diagnostic)


def fallible(name: str, *arguments: Any) -> Any:
    """Declares a function that returns a pleat_error, which becomes an exception."""
    function = declare(name, c_void_p, *arguments)
    function.errcheck = raise_error
    return function


context_new = fallible("context_new", Out)
context_free = declare("context_free", None, c_void_p)
module_new = fallible("module_new", c_void_p, c_char_p, Out)
module_free = declare("module_free", None, c_void_p)
module_op = declare("module_op", Handle, c_void_p)
op_name = declare("op_name", c_char_p, Handle)
op_next = declare("op_next", Handle, Handle)
op_region = declare("op_region", c_void_p, Handle, c_size_t)
op_result = declare("op_result", Handle, Handle, c_size_t)
op_append_block = fallible("op_append_block", Handle, c_size_t, c_char_p, Out)
block_argument = declare("block_argument", Handle, c_void_p, c_size_t)
block_first_op = declare("block_first_op", Handle, c_void_p)
block_append_op = fallible("block_append_op", c_void_p, POINTER(OpSpec), POINTER(Handle))
pipeline_new = fallible("pipeline_new", c_void_p, Out)
pipeline_free = declare("pipeline_free", None, c_void_p)
pipeline_add_text = fallible("pipeline_add_text", c_void_p, c_char_p)
pipeline_run = fallible("pipeline_run", c_void_p, c_void_p)
evaluator_new = fallible("evaluator_new", c_void_p, c_char_p, c_void_p, Out)
evaluator_free = declare("evaluator_free", None, c_void_p)
evaluator_set_text = fallible("evaluator_set_text", c_void_p, c_size_t, c_char_p)
evaluator_run = fallible("evaluator_run", c_void_p, POINTER(c_int))
evaluator_why_stopped = fallible("evaluator_why_stopped", c_void_p)
evaluator_print_result = fallible("evaluator_print_result", c_void_p, c_size_t, Writer, c_void_p)


def make(cleanup: ExitStack, new: Any, free: Any, *arguments: Any) -> c_void_p:
    handle = c_void_p()
    new(*arguments, byref(handle))
    cleanup.callback(free, handle)
    return handle


def append(block: c_void_p, name: bytes, operands: Sequence[Handle] = (), **fields: bytes | int) -> Handle:
    array = (Handle * len(operands))(*operands)
    spec = OpSpec(size=sizeof(OpSpec), name=name, operands=array, operand_count=len(operands), **fields)
    op = Handle()
    block_append_op(block, byref(spec), byref(op))
    return op


def build(top: c_void_p) -> None:
    signature = b'{sym_name = "f", function_type = (i32) -> i32}'
    function = append(top, b"func.func", properties=signature, region_count=1)
    body = c_void_p()
    op_append_block(function, 0, b"i32", byref(body))
    value = block_argument(body, 0)
    for addend in (3, 4):
        constant = append(body, b"arith.constant", properties=b"{value = %d : i32}" % addend, result_types=b"i32")
        value = op_result(append(body, b"arith.addi", [value, op_result(constant, 0)], result_types=b"i32"), 0)
    append(body, b"func.return", [value])


def op_names(block: c_void_p) -> Iterator[str]:
    op = block_first_op(block)
    while op.index:
        yield op_name(op).decode()
        op = op_next(op)


def evaluate(evaluator: c_void_p, x: int) -> str:
    pieces: list[bytes] = []

    def collect(_state: int | None, data: int, size: int) -> bool:
        pieces.append(string_at(data, size))
        return True

    evaluator_set_text(evaluator, 0, b"%d" % x)
    evaluator_run(evaluator, byref(c_int()))
    evaluator_why_stopped(evaluator)
    evaluator_print_result(evaluator, 0, Writer(collect), None)
    return b"".join(pieces).decode()


def main() -> None:
    with ExitStack() as cleanup:
        context = make(cleanup, context_new, context_free)
        module = make(cleanup, module_new, module_free, context, b"embed")
        build(op_region(module_op(module), 0))

        pipeline = make(cleanup, pipeline_new, pipeline_free, context)
        pipeline_add_text(pipeline, b"builtin.module(canonicalize,cse)")
        pipeline_run(pipeline, module)
        function = block_first_op(op_region(module_op(module), 0))
        print("ops:", *op_names(op_region(function, 0)))

        evaluator = make(cleanup, evaluator_new, evaluator_free, module, b"f", None)
        print("f(35) =", evaluate(evaluator, 35))


if __name__ == "__main__":
    main()
