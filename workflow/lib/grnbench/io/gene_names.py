"""A table that gives the genes' identifiers their names."""

from collections.abc import Mapping

from grnbench.data.errors import counted, examples
from grnbench.data.genes import Genes
from grnbench.io.cells import is_gap
from grnbench.io.headings import word
from grnbench.io.names import damaged_names
from grnbench.io.reader import Reader
from grnbench.io.sources import Source, open_table

_TEN_X_KIND = "Gene Expression"


def read_gene_names(source: Source, genes: Genes, reader: Reader) -> dict[str, str]:
    """The identifiers are in the column that has most of the genes."""
    if isinstance(source, Mapping):
        source = list(source.items())
    table, known = open_table(source, "names", reader), set(genes)
    first = table.head[0]
    table.set_header(first if table.has_header or known.isdisjoint(first) else None)
    columns = [text.cells() for text in table.read(range(table.width)).texts]
    own = max(range(table.width), key=lambda column: len(known.intersection(columns[column])))
    if genes and known.isdisjoint(columns[own]):
        raise table.error(
            f"it has none of the network's genes, such as {examples(genes)}. Its first row is "
            f"{examples(first)}. Use one kind of identifier in both."
        )
    others = [column for column in range(table.width) if column != own]
    if table.width > 2 and _TEN_X_KIND in columns[2]:
        others = others[:1]
    elif len(others) > 1:
        others = [at for at in others if word(table.headings[at]).endswith(("name", "symbol"))]
    if len(others) != 1:
        raise table.error(
            f"of its {counted(table.width, 'column')}, none stands out as the names. Give it two: "
            "the identifiers and their names."
        )

    rows = [row for row in zip(columns[own], columns[others[0]], strict=True) if row[0] in known]
    rows = [(gene, name) for gene, name in rows if not is_gap(name)]
    damaged, names = damaged_names({name for _, name in rows}, table.name, reader), dict[str, str]()
    for gene, name in rows:
        if name not in damaged and names.setdefault(gene, name) != name:
            raise table.error(f"{gene!r} is called {examples([names[gene], name])}. Keep one name.")
    if nameless := [gene for gene in genes if gene not in names]:
        text = f"{table.name} has no name for {counted(len(nameless), 'gene')}"
        reader.warn("names", text, nameless)
    return names
