"""The port protocol (spec 9): JSON-RPC on stdin and stdout, one message to a line."""

from __future__ import annotations

import argparse
import json
import re
import struct
import sys
import traceback
from collections.abc import Callable
from typing import Any

import kernel_methods
import loop_methods
from gai.document import Field, Json, RefusalError

CONTRACT = 1
PARSE_ERROR = -32700
INVALID_REQUEST = -32600
UNKNOWN_METHOD, REFUSED, INTERNAL_ERROR = -32601, -32602, -32603
BITS = re.compile("0x[0-9a-fA-F]{16}")

METHODS: dict[str, Callable[[Field], Json]] = {
    "echo": kernel_methods.echo,
    "exp": kernel_methods.exp,
    "hash": kernel_methods.hash_genome,
    "random": kernel_methods.random,
    "score": kernel_methods.score,
    "order": kernel_methods.order,
    "pick": kernel_methods.pick,
    "signal": kernel_methods.signal,
    "fitness": kernel_methods.fitness,
    "breed": kernel_methods.breed,
    "preset": kernel_methods.preset,
    "label": kernel_methods.label,
    "profile": loop_methods.profile,
    "tree": loop_methods.tree,
    "brain": loop_methods.brain,
    "squad": loop_methods.squad,
    "pool": loop_methods.pool,
    "save": loop_methods.save,
    "resume": loop_methods.resume,
}


def map_leaves(convert: Callable[[object], object], value: object) -> Any:
    if isinstance(value, dict):
        return {key: map_leaves(convert, item) for key, item in value.items()}
    if isinstance(value, list):
        return [map_leaves(convert, item) for item in value]
    return convert(value)


def from_bits(leaf: object) -> object:
    if isinstance(leaf, str) and BITS.fullmatch(leaf):
        return struct.unpack(">d", bytes.fromhex(leaf[2:]))[0]
    return leaf


def to_bits(leaf: object) -> object:
    return "0x" + struct.pack(">d", leaf).hex() if isinstance(leaf, float) else leaf


def error(code: int, message: str) -> Json:
    return {"error": {"code": code, "message": message}}


def answer(method: str, params: Json, bits: bool) -> Json:
    if method == "hello":
        hello = {"contract": CONTRACT, "name": "python", "methods": list(METHODS)}
        return {"result": {**hello, "numbers": "bits"} if bits else hello}
    if method not in METHODS:
        return error(UNKNOWN_METHOD, f"unknown method {method!r}")
    try:
        result = METHODS[method](Field(map_leaves(from_bits, params) if bits else params))
    except RefusalError as refusal:
        return error(REFUSED, str(refusal))
    except Exception as bug:  # Reported as a refusal, a bug would pass every test that expects one.
        traceback.print_exc()
        return error(INTERNAL_ERROR, repr(bug))
    return {"result": map_leaves(to_bits, result) if bits else result}


def answer_line(line: bytes, bits: bool) -> Json:
    try:
        request = json.loads(line)
    except ValueError as problem:
        return {"id": None, **error(PARSE_ERROR, str(problem))}
    if not isinstance(request, dict):
        request = {}
    if not isinstance(request.get("method"), str):
        return {"id": request.get("id"), **error(INVALID_REQUEST, "a request must name a method")}
    return {"id": request.get("id"), **answer(request["method"], request.get("params", {}), bits)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bits", action="store_true", help="send and receive numbers as bits (spec 9.2)")
    bits = parser.parse_args().bits
    for line in sys.stdin.buffer:  # Bytes, so that the locale does not choose the encoding.
        print(json.dumps({"jsonrpc": "2.0", **answer_line(line, bits)}), flush=True)


if __name__ == "__main__":
    main()
