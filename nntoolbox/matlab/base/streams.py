"""`RandStream`: a random stream as an object, apart from the global one or made into it."""

from __future__ import annotations

from typing import Any, NoReturn

import numpy as np

from nntoolbox.core.arrays import Array, is_skipped
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, PropertyError, suggestion
from nntoolbox.core.generators import Generator
from nntoolbox.core.random import RandomSource, as_seed, generator_named, restore
from nntoolbox.core.workspace import current
from nntoolbox.matlab.base.arguments import named_options
from nntoolbox.matlab.values import describe, to_text

_PROPERTIES = ("Type", "Seed", "State", "NumStreams", "StreamIndex", "Substream", "NormalTransform")


@base_function("s", any_text=True)
class RandStream(RandomSource):
    """A stream of random numbers, as in ``RandStream("mt19937ar", "Seed", 1)``.

    Pass it as the first argument of `rand`, `randn`, `randi`, `randperm` or `randsample`, or make it the global one
    with ``RandStream.setGlobalStream(s)``. The generators are mt19937ar, mcg16807, shr3cong and swb2712.

    >>> round(rand(RandStream("mt19937ar", "Seed", 1)), 4)
    0.417
    """

    NumStreams = StreamIndex = Substream = 1.0

    def __init__(self, generator: Any, *options: Any) -> None:
        kind = generator_named(to_text(generator, "RandStream: the generator"), "RandStream")
        given = named_options("RandStream", options, Seed=0, NormalTransform=None, RandnAlg=None, NumStreams=1)
        for name in ("NormalTransform", "RandnAlg"):
            if not is_skipped(given[name]) and str(given[name]).lower() != kind.normal_transform.lower():
                raise ArgumentError(f"RandStream: the only {name} of {kind.stream_name} is {kind.normal_transform}.")
        if given["NumStreams"] != 1:
            raise ArgumentError("RandStream: NumStreams must be 1. Make each stream with a seed of its own.")
        made = kind(as_seed(given["Seed"], "RandStream"))
        vars(self).update(uniform=made, normal=made)

    @classmethod
    def create(cls, generator: Any, *options: Any) -> RandStream:
        return cls(generator, *options)

    @classmethod
    def getGlobalStream(cls) -> RandStream:
        """The stream that `rand`, `randn` and the toolbox draw from."""
        stream = object.__new__(cls)
        vars(stream).update(uniform=current().uniform, normal=current().normal)
        return stream

    @classmethod
    def setGlobalStream(cls, stream: RandStream) -> RandStream:
        """Make a stream the global one, and return the one before."""
        previous, workspace = cls.getGlobalStream(), current()
        stream = _as_stream(stream, "RandStream.setGlobalStream")
        workspace.uniform, workspace.normal = stream.uniform, stream.normal
        return previous

    # Their names until R2011a.
    getDefaultStream, setDefaultStream = getGlobalStream, setGlobalStream

    @property
    def Type(self) -> str:
        return self.uniform.stream_name if self.uniform is self.normal else "legacy"

    @property
    def Seed(self) -> float:
        return float(self.uniform.seed)

    @property
    def NormalTransform(self) -> str:
        return self.normal.normal_transform

    @property
    def State(self) -> Array:
        return np.concatenate([generator.get_state() for generator in _generators_of(self)]).reshape(-1, 1)

    def __setattr__(self, name: str, value: Any) -> None:
        if name != "State":
            raise PropertyError(
                f"Only a RandStream's State can be set, not {name}. For a new seed, use reset(s, seed)."
            )
        restore(_generators_of(self), value, "RandStream")

    def __getattr__(self, name: str) -> NoReturn:
        if name in ("rand", "randn", "randi", "randperm", "reset"):
            raise PropertyError(f"Pass the stream as the first argument, as in {name}(s, ...).")
        raise PropertyError(f"A RandStream has no property {name!r} here.{suggestion(name, _PROPERTIES)}")

    def __deepcopy__(self, memo: dict[int, Any]) -> RandStream:
        """It is a handle: a copy is the same stream."""
        return self

    def __repr__(self) -> str:
        return (
            f"{self.Type} random stream\n             Seed: {self.Seed:.0f}\n  NormalTransform: {self.NormalTransform}"
        )


def _generators_of(stream: RandomSource) -> list[Generator]:
    """The two are one, except after the old ways of seeding."""
    return list(dict.fromkeys([stream.uniform, stream.normal]))


def _as_stream(value: Any, function: str) -> RandStream:
    if not isinstance(value, RandStream):
        raise ArgumentTypeError(f"{function} needs a RandStream, got {describe(value)}.")
    return value


@base_function("")
def reset(stream: Any, seed: Any = None) -> None:
    """Take a `RandStream` back to its start, or to that of another seed."""
    for generator in _generators_of(_as_stream(stream, "reset")):
        generator.restart(generator.seed if seed is None else as_seed(seed, "reset"))
