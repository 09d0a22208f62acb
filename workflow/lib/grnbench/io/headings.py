"""Every heading and word that is understood, in text, workbooks, data frames and graphs alike."""

import re
from collections.abc import Sequence
from functools import cache

_ID = "(ids?|names?|symbols?|no|number|tag|accession)"
_OF_GENE = f"(gene|node|protein|uniprot|ncbi|entrez|ensembl|{_ID})*"

HEADINGS = {
    # Lists of pairs
    "regulator": rf"\d?{_OF_GENE}(regulators?|regulatory|regulating|tfs?|(transcription)?factors?"
    rf"|regulatedby|(is)?targetof|controller|sources?|src|from|cause|parent|upstream"
    rf"|(gene|node|protein|interactor)[1a]){_OF_GENE}",
    "target": rf"\d?{_OF_GENE}(targets?|regulate[ds]|regulatee|controlled|tg|dst|to"
    rf"|dest(ination)?|child|downstream|(gene|node|protein|interactor)[2b]){_OF_GENE}",
    "score": "(edge|link|combined|confidence|interaction|abs|absolute|mean|z)*(score|weight"
    "|importance|mi|mutualinformation|prob|probability|likelihood|confidence|strength|corr?"
    "|correlation|coef|coefficient)s?|value",
    "rank": ".*([pq]val|padj|fdr|fwer|bonferroni|rank|distance).*|(adj|adjusted)?[pq]|dist|evalue",
    "label": "label|class|(is|has|true)?(edge|link)|truth|groundtruth|gold(standard)?|exists",
    "sign": r"\d?(sign|type|mor|mode|modeofregulation|effect|interaction|regulation|function)",
    "activates": "(is)?(stimulation|activation|activating|activator|activates)",
    "represses": "(is)?(inhibition|repression|repressing|repressor|represses|inhibitory|inhibits)",
    "direction": "(edge)?(direction|orientation)",
    "directed": "(is)?directed",
    "undirected": "(is)?(undirected|symmetric|bidirectional)",
    "citation": ".*(pmid|pubmed|doi|citation|reference|publication).*|year",
    "bookkeeping": "selected|suid|key|consensus.+|(edge|interaction|link)(id|no|number|index)",
    "is regulator": "is(a|an)?(tf|regulator|transcriptionfactor)",
    # Names of rows
    "gene": f"(gene|ncbi|ensembl|external|official|hgnc|hugo|mgi|orf|probe|probeset|feature|locus"
    f"|transcript|tx)+s?{_ID}?|.*entrez.*|symbols?|idref|accession",
    "sample": f"(sample|cell|chip|array|run|obs|cond)s?{_ID}?|barcodes?|geoaccession",
    "name": "ids?|identifier|(shared)?names?|index|row(names?|id|no)?|unnamed0|patient|subject",
    # What stands beside the measurements
    "locus": "(gene|tx|transcript|feature|exon|exonic|effective|eff|merged|mean|median|total)*"
    "(chr|chrom|chromosome|seqnames?|start|end|stop|tss|strand|length|len|width|biotype)"
    r"(name|pos|position|bp|kb)?"
    "|len(gth)?bp|.*strand|gene(type|size)|(percentage)?(gene)?gccontent",
    "statistic": "base(mean|var).?|log2?fc|(log2?)?foldchange|avglog2?fc|lfc(se)?|statistic"
    "|(adj|adjusted)?[pqs](val|value)(adj)?|padj(usted)?|fdr|aveexpr|logcpm|dispersions?(norm)?"
    "|(percent|pct)gc|gc(percent|pct)|stdev|variance|rank|ncells|maxcooks",
    "short statistic": "stat|gc|fc|sd|std|cv|min|max|p",
    "test statistic": "t|b|f|lr",
    "summary": "(grand|row|col|column)?(total|sum|mean|average|avg|median)s?",
    "unit": "tpm|[rf]pkm|cpm|abundance|numreads|(est|expected|raw)?counts?",
    "counter": "nofeature|(n)?ambiguous|toolowaqual|notaligned|alignmentnotunique"
    r"|n?unmapped|n(multimapping|nofeature)|unassigned.*|ercc\d{5}",
    "covariate": "age|sex|group|donor|label|class|dose|depth|(seurat)?clusters?|leiden|louvain"
    "|day|plate|lane|passage|celltype|lib(rary)?size|(size|norm)factors?|total(counts|reads)"
    "|n(umi|genes?|counts?|features?)(rna)?"
    "|ngenesbycounts|(percent|pct)(counts)?(mt|mito|ribo)|(umap|tsne)[123]",
    "feature type": "featuretypes?",
    # How the samples were made
    "experiment": "(experiment|batch)(no|number)?",
    "treatment": "perturbations?(levels?)?|treatments?|condition",
    "deleted": "(deleted|ko|knock(ed)?(out|down))(genes?)?",
    "overexpressed": "overexpressed(genes?)?",
    "time": "time(points?|h|hours?|min|minutes|days?)?",
    "pseudotime": ".*pseudotime.*",
    "replicate": "repeat|replicate",
    "previous sample": "prevcol",
    "time step": "delt",
}
"""The headings of each role, as patterns for their `word`."""

NAMES = ("gene", "sample", "name")
CONFIDENCE_COLUMNS = (
    *("stability", "direction_stability", "fdr", "precision"),
    *("baseline", "by_scores", "by_degrees", "by_similarity", "by_co_regulation"),
)
"""What grnbench itself writes beside an edge's score, spelt exactly so."""
ALSO_GENES = {"tf", "tg", "src", "to", "mi", "p", "q", "cor", "mor", "dst", "key"}
"""Headings that are also the symbols of genes."""

TRUTHS = {"true": 1, "yes": 1, "false": 0, "no": 0}
FLAGS = TRUTHS | {"t": 1, "y": 1, "1": 1, "1.0": 1, "f": 0, "n": 0, "0": 0, "0.0": 0}
ONE_WAY = {"directed": 1, "forward": 1, "->": 1, "undirected": 0, "bidirectional": 0, "<->": 0}
REVERSALS = {"reverse", "reversed", "backward", "backwards", "<-", "<--"}
NO_INTERVENTION = {
    *("0", "control", "ctrl", "wt", "wildtype", "nt", "ntc", "nontargeting"),
    *("obs", "observed", "observational", "unperturbed", "untreated"),
}
"""A `word` for a sample in which no variable was set."""
DENIALS = re.compile(
    "absent|refuted|rejected|decoy|negative|false(positive)?|ns"
    "|no[nt]?(edge|effect|interaction|interacting|significant|regulated|regulation|bound|binding)"
)
"""A `word` that may say that its row is no edge."""
CITATION = re.compile(
    r"(?i)(pmid|pmc\d|doi|https?:|10\.\d{4,}/).*|.*[ (](19|20)\d\d\)?|\d{5,}[;,|].*"
)
_SIGN_WORDS = {
    1: "+ 1 +1 1.0 ac act activation activates activator activating positive up stimulation ->",
    -1: "- − -1 -1.0 re rep repression represses repressor repressing negative down inhibition "
    "inhibits inhibitor -|",
    0: "+- -+ +/- ? +? -? du un dual both unknown pd pp regulates regulation interacts 0 0.0",
}
SIGNS = {text: sign for sign, texts in _SIGN_WORDS.items() for text in texts.split()}

GENE_IDENTIFIER = re.compile(
    r"(ENS[A-Z]*[GT]|FBgn|WBGene|[NX][MR]_|AT[1-5]G|ILMN_)\d{5,}.*|Y[A-P][LR]\d{3}[CW].*|\d+\w*_at"
)
SAMPLE_IDENTIFIER = re.compile(r"(GSM|[SED]R[RXS]|SAMN)\d{4,}.*|(.*[-_.:])?[ACGT]{12,}([-_.].*)?")


def word(heading: str) -> str:
    """A heading without case and punctuation.

    >>> word("#Edge_Weight")
    'edgeweight'
    """
    return re.sub(r"[\W_]", "", heading.lower())


def role_of(heading: str, among: Sequence[str] = tuple(HEADINGS)) -> str | None:
    """The first of these roles that the heading is known for.

    >>> role_of("p.adjust"), role_of("Bid"), role_of("clone_id")
    ('rank', None, 'name')
    """
    if found := _pattern(tuple(among)).fullmatch(word(heading)):
        return among[int(str(found.lastgroup)[1:])]
    is_identifier = "name" in among and re.search(r"([_ .](?i:id)|[a-z]I[dD])$", heading)
    return "name" if is_identifier else None


def heads_names(heading: str) -> bool:
    """Whether a column with this heading, or with none, names the rows."""
    return not heading or role_of(heading, NAMES) is not None


@cache
def _pattern(roles: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<r{at}>{HEADINGS[role]})" for at, role in enumerate(roles)))
