from contextlib import closing
from pathlib import Path
from typing import Annotated

from spacy.util import minibatch
from typer import Argument, Option
from wasabi import msg

from ..distant.index import Index, write_index
from ..distant.wikidata import read_wikidata, wikipedia_site
from ..errors import RelextError
from ..files import new_docbin, require_distinct, staging
from ..pipelines import blank_pipeline
from ..tally import Tally
from .output import print_tally

_DOCS_PER_SHARD = 1000


def index(
    knowledge_base: Annotated[
        Path, Argument(metavar="KB", help="A Wikidata JSON dump: plain, .gz or .bz2")
    ],
    output: Annotated[Path, Argument(metavar="INDEX", help="The index file to write")],
    file_format: Annotated[str, Option("--format", help="wikidata")] = "wikidata",
    lang: Annotated[str, Option(help="Language of the names and the Wikipedia")] = "en",
) -> None:
    """Turn a knowledge base into a look-up index."""
    if file_format != "wikidata":
        raise RelextError(f"There is no format '{file_format}'. Choose wikidata.")
    require_distinct(knowledge_base, output)
    tally = Tally()
    write_index(output, read_wikidata(knowledge_base, lang, tally), wikipedia_site(lang))
    print_tally(tally)
    msg.good(f"Wrote {output}")


def align(
    texts: Annotated[Path, Argument(help="A MediaWiki XML export: plain, .gz or .bz2")],
    index_path: Annotated[Path, Argument(metavar="INDEX", help="Written by `index`")],
    folder: Annotated[Path, Argument(help="Where to write the DocBins")],
    lang: Annotated[str, Option(help="Language code of the tokenizer")] = "en",
) -> None:
    """Label text with the facts of an index."""
    # Imported here, because it needs the extra 'wiki'.
    from ..distant.alignment import Aligner

    nlp, tally = blank_pipeline(lang), Tally()
    written = set()
    with closing(Index(index_path)) as facts, staging(folder) as scratch:
        docs = Aligner(facts, nlp, tally).align(texts)
        for number, shard in enumerate(minibatch(docs, _DOCS_PER_SHARD)):
            name = f"aligned-{number:06}.spacy"
            new_docbin(shard).to_disk(scratch / name)
            written.add(name)
        print_tally(tally)
        if not tally.counts["relations written"]:
            raise RelextError(
                f"Too few examples: 0 of the {tally.counts['sentences written']} "
                f"sentences with two mentions in {texts} match a fact of {index_path}. "
                "Use an index that covers these articles and the pages they link to."
            )
    # Shards of an earlier, larger run would be read as part of this corpus.
    for shard_path in folder.glob(f"aligned-{'[0-9]' * 6}.spacy"):
        if shard_path.name not in written:
            shard_path.unlink()
    msg.good(f"Wrote {tally.counts['documents written']:,} documents to {folder}")
