"""`merge`: shards back into the table of a single run, or a checkpoint into a table."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import polars as pl

from gpu_hangman import __version__, checks
from gpu_hangman.api import options
from gpu_hangman.api.options import table_of
from gpu_hangman.api.outputs import Finding, Outputs
from gpu_hangman.checks import Option, checked
from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.files import EXPORT_VERSION, METADATA_KEY
from gpu_hangman.simulation.checkpoint import Checkpoint, describe_differences, refined_games
from gpu_hangman.simulation.pieces import Shard
from gpu_hangman.simulation.selection import Selection, choose_secrets
from gpu_hangman.simulation.table import HARDEST, build_table
from gpu_hangman.wording import option, some_of
from gpu_hangman.words.bundled import BUNDLED, KNOWN
from gpu_hangman.words.load import Source, load_words

log = logging.getLogger(__name__)

_LIVES = (6, 8, 13)
_NAMED = 20  # how many missing shards a message lists


def _paths(name: str, given: Any) -> list[Path]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return [checks.path("A shard", one) for one in (given if several else [given])]


class MergeReport(NamedTuple):
    table: pl.DataFrame
    sort: str


@checked
def run_merge(
    shards: Annotated[
        Any,
        Option(
            "Or a checkpoint's folder.", _paths, "SHARD.parquet", positional=True, repeated=True
        ),
    ],
    *,
    output: options.Output = None,
    words: Source = None,
    secrets: options.SecretList = None,
    unlisted: options.Unlisted = "skip",
    exclude: options.Exclude = None,
    commonest: options.Commonest = None,
    base_forms: options.BaseForms = False,
    length: options.Length = None,
) -> MergeReport:
    """Add up the Parquet files that `simulate --shard I/N` wrote. All N must be there, once.

    Or write out the games in a checkpoint's folder. `words` and the keywords after it are those of
    the run that made it, and name its rows.
    """
    paths, outputs = shards, Outputs.checked(output=output)
    outputs.refuse_overwriting(paths)
    if any(path.is_dir() for path in paths):
        if len(paths) > 1:
            raise InputError("Give one checkpoint's folder, or the Parquet files of shards.")
        chosen = {"secrets": secrets, "exclude": exclude, "commonest": commonest, "length": length}
        chosen |= {"unlisted": unlisted, "base_forms": base_forms}
        return _from_checkpoint(Checkpoint.to_read(paths[0]), words, chosen, outputs)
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
    return outputs.write(Finding(report, table, record | {"shard": None}))


merge = table_of(run_merge, "merge")


def _from_checkpoint(
    checkpoint: Checkpoint, source: Source, chosen: dict[str, Any], outputs: Outputs
) -> MergeReport:
    manifest, histogram = checkpoint.manifest, checkpoint.games_held()
    if not len(played := np.flatnonzero(histogram.any(axis=1))):
        raise InputError(f"The checkpoint {checkpoint.folder} holds no games yet.")
    if (held := round(histogram.sum())) < (whole := len(histogram) * (manifest["games"] or 1)):
        log.info("The checkpoint holds %s of its run's %s games.", f"{held:,}", f"{whole:,}")
    selection = _selection(checkpoint, source, chosen, outputs)
    if selection and held == whole:
        for slots, counts, _ in list(refined_games(checkpoint, selection, histogram)):
            histogram[slots] = counts
    names = selection.names if selection else pl.int_range(len(histogram), eager=True)
    table = build_table(names.cast(pl.String).gather(played), histogram[played], _LIVES)
    about = {**manifest, "kind": "simulate", "lives": _LIVES, "sort": HARDEST}
    return outputs.write(Finding(MergeReport(table, HARDEST), table, about))


def _selection(
    checkpoint: Checkpoint, source: Source, chosen: dict[str, Any], outputs: Outputs
) -> Selection | None:
    """A checkpoint has only hashes, which perhaps no known list fits."""
    manifest, advice = checkpoint.manifest, f"{option('words')}, and what chose its secrets"
    for name in [source] if source is not None else [*BUNDLED, KNOWN]:
        if (words := load_words(name, quiet=True)).digest == manifest["words_sha256"]:
            choice = choose_secrets(words, **chosen)
            outputs.refuse_overwriting(words.reading.files, choice.files)
            if (selection := choice.selection()).digest == manifest["secrets_sha256"]:
                return selection
    if source is not None or chosen["secrets"] is not None:
        raise InputError(f"{checkpoint.folder} was made with other words. Repeat its {advice}.")
    lacking = "their words" + " and refined games" * bool(manifest.get("refine"))
    log.warning("The rows are numbered. To have %s, repeat the run's %s.", lacking, advice)
    return None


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
    if versions := [record["draws_version"] for record in records if "draws_version" in record]:
        first["draws_version"] = max(versions)
    return first


def _record(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            record = dict(json.loads(pl.read_parquet_metadata(file).get(METADATA_KEY, "{}")))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (pl.exceptions.PolarsError, ValueError, TypeError) as error:
        raise _damaged(path) from error
    if record.get("format_version", EXPORT_VERSION) != EXPORT_VERSION:
        raise InputError(f"{path} is in a newer format. Upgrade gpu-hangman to merge it.")
    if not record.get("shard"):
        raise InputError(
            f"{path} is not a shard. Shards come from `simulate {option('shard', 'I/N')}`."
        )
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
