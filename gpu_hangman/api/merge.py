"""`merge`: shards back into the table of a single run."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from gpu_hangman import checks
from gpu_hangman.api.options import OutputOption, TopOptions
from gpu_hangman.api.outputs import Outputs, Result
from gpu_hangman.checks import FilePath
from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.export import FORMAT_VERSION, METADATA_KEY
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.simulation.pieces import Shard
from gpu_hangman.simulation.provenance import describe_differences
from gpu_hangman.simulation.ranking import Ranking, View, ranking
from gpu_hangman.simulation.table import build_table
from gpu_hangman.version import __version__
from gpu_hangman.wording import some_of

_NAMED = 20  # how many missing shards a message lists


class MergeReport(NamedTuple):
    table: pl.DataFrame
    sort: str

    def ranking(self, request: TopOptions) -> Ranking:
        """A shard does not hold its list, so the language is told from the secrets."""
        offensive = OffensiveFilter.for_words(self.table["word"], request.show_offensive)
        return ranking(self.table, View(self.sort, request.top, offensive=offensive))


def merge(shards: FilePath | Iterable[FilePath], *, output: FilePath | None = None) -> pl.DataFrame:
    """Add up the Parquet files that `simulate --shard I/N` wrote. All N must be there, once."""
    return run_merge(shards, OutputOption.among(locals())).table


def run_merge(shards: FilePath | Iterable[FilePath], request: OutputOption) -> MergeReport:
    several = isinstance(shards, Iterable) and not isinstance(shards, str)
    paths = [checks.path("A shard", shard) for shard in (shards if several else [shards])]  # type: ignore[union-attr]
    outputs = Outputs.checked(request)
    outputs.refuse_overwriting(paths)
    record = _common_record(paths)

    parts = [part for path in paths if (part := _read(path))]
    words = pl.concat(names for names, _ in parts).unique().sort()
    histogram = np.zeros((len(words), parts[0][1].shape[1]), dtype=parts[0][1].dtype)
    for names, counts in parts:
        histogram[words.search_sorted(names).to_numpy()] += counts
    games = record["games"] or 1  # exact chances add up to 1
    if len(words) != record["secrets"] or np.abs(histogram.sum(axis=1) - games).max() > 1e-9:
        raise InputError("The shards do not add up to the whole run: one was changed after it.")

    table = build_table(words, histogram, record["lives"], record["sort"])
    report = MergeReport(table, record["sort"])
    return outputs.write(Result(report, table, record | {"shard": None}))


def _common_record(paths: list[Path]) -> dict[str, Any]:
    """The shards' settings, once they are known to be one whole run."""
    if not paths:
        raise InputError("Give the shards to merge.")
    records = [_record(path) for path in paths]
    shards = [Shard.parse(record.pop("shard")) for record in records]
    holders = defaultdict(list)
    for path, record, shard in zip(paths, records, shards, strict=True):
        found, expected = record | {"shards": shard.count}, records[0] | {"shards": shards[0].count}
        if differences := describe_differences(found, expected):
            raise InputError(
                f"{path} does not match {paths[0]}: it was made with {differences}. "
                "Merge only the shards of one run."
            )
        holders[shard.number].append(str(path))

    count = shards[0].count
    faults = [
        f"Shard {number}/{count} is repeated: {' and '.join(files)}. Give it once."
        for number, files in holders.items()
        if len(files) > 1
    ][:_NAMED]
    if missing := [f"{n}/{count}" for n in range(1, count + 1) if n not in holders]:
        faults.append(f"Shards are missing: {some_of(missing, _NAMED)}. Run or add them.")
    if faults:
        raise InputError("\n".join(faults))
    first = records[shards.index(Shard(1, count))]  # its --lives and --sort apply
    if any(record["version"] != first["version"] for record in records):
        first["version"] = __version__
    return first


def _record(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            record = dict(json.loads(pl.read_parquet_metadata(file).get(METADATA_KEY, "{}")))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (pl.exceptions.PolarsError, ValueError, TypeError) as error:
        raise _damaged(path) from error
    if record.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(f"{path} is in a newer format. Upgrade gpu-hangman to merge it.")
    if not record.get("shard"):
        raise InputError(f"{path} is not a shard. Shards come from `simulate --shard I/N`.")
    return record


def _read(path: Path) -> tuple[pl.Series, Array] | None:
    """None for an empty shard, which a run with more shards than games has."""
    try:
        table = pl.read_parquet(path, columns=["word", "histogram"], glob=False)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise _damaged(path) from error
    if table.is_empty():
        return None
    counts = table["histogram"].explode().to_numpy()
    return table["word"], counts.reshape(table.height, -1)


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged or is not a Parquet file. Run that shard again.")
