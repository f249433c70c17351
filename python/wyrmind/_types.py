"""The types of arguments and results."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypedDict

Path: TypeAlias = str | os.PathLike[str]
Packs: TypeAlias = Path | Iterable[Path] | None
Params: TypeAlias = Mapping[str, Any] | None
Words: TypeAlias = str | Iterable[str] | None
Observation: TypeAlias = dict[str, Any]
Info: TypeAlias = dict[str, Any]


class Options(TypedDict, total=False):
    """What every environment takes. One that is left out follows from the packs."""

    actions: Words
    observe: Words
    radius: int | None
    slots: int
    stats: Words
    fields: Words
    reward: str | Mapping[str, float]
    outcomes: Mapping[str, float]
    max_steps: int
    strict: bool


@dataclass(frozen=True)
class Names:
    """What the numbers in actions and observations stand for. The first of each list is for 0."""

    actions: list[str]
    tiles: list[str]
    kinds: list[str]
    relations: list[str]
    columns: list[str]
    fields: list[str]
    answers: list[str]
    questions: list[str]
