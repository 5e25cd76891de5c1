import pytest

from tests.support.shared import SPECIMENS, needs_shared
from whygrade.importers.pubmed import read_pubmed_xml
from whygrade.scoring import BadInput

PUBMED = SPECIMENS / "pubmed"
# How many records, and the first one's name, PMID and DOI.
FIRST_RECORDS = {
    "baseline_retracted_8863847": (1, "Yu 1996", "8863847", None),
    "baseline_retraction_notice_9634358": (1, "Dunkel 1998", "9634358", None),
    "efetch_animal_38914107": (1, "Bustillo 2024", "38914107", "10.1088/1361-6560/ad5b48"),
    "efetch_book_20301577": (1, "Napolitano 2006", "20301577", None),
    "efetch_collective_author": (1, "National Toxicology Program 2011", "21860499", None),
    "efetch_erratum_38833988": (1, "Pascucci 2024", "38833988", "10.1016/j.bbamcr.2024.119767"),
    "efetch_has_erratum_35649368": (1, "Li 2022", "35649368", "10.1016/j.celrep.2022.110870"),
    "efetch_inline_markup": (1, "Lerro 2018", "28775130", "10.1136/oemed-2017-104431"),
    "efetch_inline_mathml": (1, "Garcia-Tabar 2018", "30108519", "10.3389/fphys.2018.01034"),
    "efetch_medlinedate_151222": (1, "Alexandru 1978", "151222", None),
    "efetch_meta_analysis_37729413": (1, "Deng 2023", "37729413", "10.1126/sciadv.adi3902"),
    "efetch_rct_23435529": (1, "Fossella 2013", "23435529", "10.1200/jco.2012.44.6112"),
    "efetch_rct_29768149": (1, "O'Byrne 2018", "29768149", "10.1056/nejmoa1715274"),
    "efetch_retracted_9500320": (1, "Wakefield 1998", "9500320", "10.1016/s0140-6736(97)11096-0"),
    "efetch_six_articles": (6, "Varambally 2008", "19008416", "10.1126/science.1165395"),
    "efetch_two_articles": (2, "Olivero 1990", "12091962", None),
}
MADE_UP = b"""<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>
<ArticleTitle>Fictamine <i>in vivo</i> and Ca<sup>2+</sup> levels</ArticleTitle>
<ELocationID EIdType="doi" ValidYN="N">10.1000/wrong</ELocationID>
<Abstract><AbstractText Label="RESULTS">It rose (<i>P</i> &lt; 0.05).</AbstractText></Abstract>
<DataBankList><DataBank><DataBankName>GENBANK</DataBankName>
<AccessionNumberList><AccessionNumber>X1</AccessionNumber></AccessionNumberList></DataBank></DataBankList>
</Article></MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>
<ArticleId IdType="doi">10.1000/cited</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData>
</PubmedArticle></PubmedArticleSet>"""


def first(name):
    return read_pubmed_xml((PUBMED / f"{name}.xml").read_bytes())[0]


@needs_shared
def test_every_specimen_with_records_is_read():
    assert {
        path.stem for path in PUBMED.glob("*.xml") if path.stem.startswith(("baseline", "efetch"))
    } == set(FIRST_RECORDS)
    for name, expected in FIRST_RECORDS.items():
        records = read_pubmed_xml((PUBMED / f"{name}.xml").read_bytes())
        assert (len(records), records[0].label, records[0].pmid, records[0].doi) == expected


def test_inline_markup_never_cuts_the_text_and_no_other_papers_doi_is_taken():
    (record,) = read_pubmed_xml(MADE_UP)
    assert record.title == "Fictamine in vivo and Ca2+ levels"
    assert record.abstract == "RESULTS: It rose (P < 0.05)."
    assert (record.doi, record.registry_ids) == (None, ())


@needs_shared
def test_a_trial_has_its_design_registry_journal_and_sections():
    record = first("efetch_rct_29768149")
    assert (record.design, record.species, record.registry_ids) == ("rct", None, ("NCT02149199",))
    assert (record.journal, record.issns) == (
        "The New England journal of medicine",
        ("1533-4406", "0028-4793"),
    )
    labels = [line.split(":")[0] for line in record.abstract.splitlines()]
    assert labels == ["BACKGROUND", "METHODS", "RESULTS", "CONCLUSIONS"]
    assert "D006801" in {heading.ui for heading in record.mesh}


@needs_shared
def test_funding_and_conflicts_are_read():
    record = first("efetch_inline_markup")
    assert {grant.country for grant in record.grants} == {"United States"}
    assert record.conflict_statement.startswith("Competing interests")


@needs_shared
def test_a_retracted_paper_its_notice_and_a_corrected_paper_are_told_apart():
    states = {
        name: (record.retracted, record.is_notice, kind in {link.kind for link in record.links})
        for name, kind in [
            ("efetch_retracted_9500320", "RetractionIn"),
            ("baseline_retraction_notice_9634358", "RetractionOf"),
            ("efetch_has_erratum_35649368", "ErratumIn"),
            ("efetch_erratum_38833988", "ErratumFor"),
        ]
        for record in [first(name)]
    }
    assert list(states.values()) == [
        (True, False, True),
        (False, True, True),
        (False, False, True),
        (False, True, True),
    ]


@needs_shared
def test_books_animals_and_genetic_meta_analyses_are_not_taken_for_trials():
    book = first("efetch_book_20301577")
    assert (book.book, book.title) == (True, "CACNA1C-Related Disorders")
    assert first("efetch_animal_38914107").species == "animal"
    genetic = first("efetch_meta_analysis_37729413")
    assert ("D017418" in genetic.publication_types, genetic.design) == (True, None)


def test_an_empty_set_is_no_records():
    assert read_pubmed_xml(b"<PubmedArticleSet/>") == ()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (MADE_UP[:-10], "cut short"),
        (b"<eFetchResult><ERROR>Empty id list</ERROR></eFetchResult>", "Empty id list"),
        (b"<eSearchResult><Count>0</Count></eSearchResult>", "not PubMed records"),
        (b'<?xml version="1.0" encoding="nonsense"?><a/>', "damaged"),
        (b'<!DOCTYPE a [<!ENTITY b SYSTEM "absent.txt">]><a>&b;</a>', "entities"),
    ],
)
def test_what_is_not_a_whole_set_of_records_is_refused(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_pubmed_xml(data)
