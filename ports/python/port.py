"""The port protocol (spec 9, 11.8): JSON-RPC on stdin and stdout, one message to a line."""

from __future__ import annotations

import argparse
import json
import math
import re
import struct
import sys
import traceback
from collections.abc import Callable
from typing import Any

import kernel_methods
import loop_methods
from gai.document import Field, Json, RefusalError

LATEST_CONTRACT = 2
PARSE_ERROR = -32700
INVALID_REQUEST = -32600
UNKNOWN_METHOD, REFUSED, INTERNAL_ERROR = -32601, -32602, -32603
BITS = re.compile("0x[0-9a-fA-F]{16}")

KERNEL_METHODS: dict[str, Callable[[Field], Json]] = {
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
}
LOOP_METHODS: dict[str, Callable[[Field, int], Json]] = {
    "profile": loop_methods.profile,
    "tree": loop_methods.tree,
    "brain": loop_methods.brain,
    "squad": loop_methods.squad,
    "pool": loop_methods.pool,
    "save": loop_methods.save,
    "resume": loop_methods.resume,
}
METHODS = [*KERNEL_METHODS, *LOOP_METHODS]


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


class Port:
    """Keeps nothing between requests but the contract that the last `hello` settled."""

    def __init__(self, bits: bool) -> None:
        self.bits = bits
        self.contract = 1

    def answer_line(self, line: bytes) -> Json:
        try:
            request = json.loads(line)
        except ValueError as problem:
            return {"id": None, **error(PARSE_ERROR, str(problem))}
        if not isinstance(request, dict):
            request = {}
        if not isinstance(request.get("method"), str):
            return {"id": request.get("id"), **error(INVALID_REQUEST, "a request must name a method")}
        return {"id": request.get("id"), **self.answer(request["method"], request.get("params", {}))}

    def answer(self, method: str, params: Json) -> Json:
        if method != "hello" and method not in METHODS:
            return error(UNKNOWN_METHOD, f"unknown method {method!r}")
        try:
            result = self.call(method, Field(map_leaves(from_bits, params) if self.bits else params))
        except RefusalError as refusal:
            return error(REFUSED, str(refusal))
        except Exception as bug:  # Reported as a refusal, a bug would pass every test that expects one.
            traceback.print_exc()
            return error(INTERNAL_ERROR, repr(bug))
        return {"result": map_leaves(to_bits, result) if self.bits else result}

    def call(self, method: str, params: Field) -> Json:
        if method == "hello":
            return self.hello(params)
        if method in KERNEL_METHODS:
            return KERNEL_METHODS[method](params)
        return LOOP_METHODS[method](params, self.contract)

    def hello(self, params: Field) -> Json:
        self.contract = min(params.get("contract", 1).whole(1, math.inf), LATEST_CONTRACT)
        hello = {"contract": self.contract, "name": "python", "methods": METHODS}
        return {**hello, "numbers": "bits"} if self.bits else hello


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bits", action="store_true", help="send and receive numbers as bits (spec 9.2)")
    port = Port(parser.parse_args().bits)
    for line in sys.stdin.buffer:  # Bytes, so that the locale does not choose the encoding.
        print(json.dumps({"jsonrpc": "2.0", **port.answer_line(line)}), flush=True)


if __name__ == "__main__":
    main()
