from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option
from wasabi import msg

from ..errors import RelextError
from ..files import new_docbin, replacing, require_distinct
from ..formats import READERS
from ..formats.record import record_to_doc
from ..pipelines import blank_pipeline
from ..tally import Tally
from .output import print_tally

_FORMATS = ", ".join(READERS)


def convert(
    source: Annotated[Path, Argument(metavar="INPUT", help="The file to read")],
    output: Annotated[Path, Argument(help="The .spacy file to write")],
    file_format: Annotated[str, Option("--format", help=f"One of: {_FORMATS}")],
    lang: Annotated[str, Option(help="Language code of the tokenizer")] = "en",
    dev: Annotated[
        Path | None, Option(help="Write every tenth record to this .spacy file instead")
    ] = None,
    no_relation: Annotated[
        list[str] | None,
        Option(help="A further label that means no relation; can be given several times"),
    ] = None,
) -> None:
    """Turn a data set into a DocBin."""
    if file_format not in READERS:
        raise RelextError(f"There is no format '{file_format}'. Choose from {_FORMATS}.")
    require_distinct(source, output, dev)
    docbins = {path: new_docbin() for path in (output, dev) if path}
    for path in docbins:
        if path.suffix != ".spacy":
            raise RelextError(f"Name the output *.spacy, as spaCy expects, not {path}.")
    nlp, tally = blank_pipeline(lang), Tally()
    for record in READERS[file_format](source, tally):
        path = dev if dev and record.number % 10 == 0 else output
        relations = [
            item for item in record.relations if item[2] not in (no_relation or ())
        ]
        if n_negative := len(record.relations) - len(relations):
            tally.count("pairs that say no relation (--no-relation)", n_negative)
        docbins[path].add(record_to_doc(replace(record, relations=relations), nlp, tally))
    print_tally(tally)
    if not tally.counts["records read"]:
        raise RelextError(f"{source} holds no records. Check the path and --format.")
    with ExitStack() as outputs:
        for path, docbin in docbins.items():
            docbin.to_disk(outputs.enter_context(replacing(path)))
    for path, docbin in docbins.items():
        msg.good(f"Wrote {len(docbin):,} documents to {path}")
