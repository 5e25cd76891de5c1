"""RIS, BibTeX and MEDLINE. What is not from the specimens is made up."""

from pathlib import Path

import pytest

from tests.support.shared import SPECIMENS, needs_shared
from whygrade.importers.matching import KnownStudies
from whygrade.importers.source import read_source, source_in
from whygrade.scoring import BadInput, Study

# How many references, and the first one's name, DOI, PMID, ISSN, journal and the end of its title.
FIRST_REFERENCES = {
    "ris/ebsco.ris": (
        4,
        "Rodríguez-Pastor 2016",
        "10.1016/j.agee.2016.06.041",
        None,
        "0167-8809",
        "Agriculture, Ecosystems & Environment",
        "Mediterranean farmland.",
    ),
    "ris/embase.ris": (
        6,
        "Liu 2014",
        "10.4103/2303-9027.138783",
        None,
        "2226-7190",
        "Endoscopic Ultrasound",
        "endoscopic ultrasound",
    ),
    "ris/ovid_psycinfo.ris": (
        6,
        "Trindade 2019",
        "10.1002/cpp.2398",
        None,
        "1063-3995",
        "Clinical Psychology & Psychotherapy",
        "bowel disease.",
    ),
    "ris/pubmed_via_zotero.ris": (
        6,
        "Rudnik 2019",
        "10.5114/pg.2018.81081",
        None,
        "1895-5770",
        "Przeglad gastroenterologiczny",
        "report.",
    ),
    "ris/scopus.ris": (
        3,
        "Li 2020",
        "10.1080/20964129.2020.1722034",
        None,
        "2096-4129",
        "Ecosystem Health and Sustainability",
        "Taihu, China",
    ),
    "ris/scopus.bib": (
        3,
        "Li 2020",
        "10.1080/20964129.2020.1722034",
        None,
        "2096-4129",
        "Ecosystem Health and Sustainability",
        "Taihu, China",
    ),
    "ris/web_of_science_tagged.ciw": (
        2,
        "Parkes-Loach 2004",
        "10.1021/bi049798f",
        "15170338",
        "0006-2960",
        "BIOCHEMISTRY",
        "subunit (B820)",
    ),
    "ris/web_of_science_via_endnote.txt": (
        10,
        "Alceste 2018",
        "10.1016/j.jarmac.2018.03.001",
        None,
        "2211-3681",
        "JOURNAL OF APPLIED RESEARCH IN MEMORY AND COGNITION",
        "Interrogations",
    ),
    "pubmed/medline_1.nbib": (
        1,
        "Mangalam 2002",
        None,
        "12230038",
        "1467-5463",
        "Briefings in bioinformatics",
        "overview.",
    ),
    "pubmed/medline_2.nbib": (
        4,
        "Casbon 2006",
        "10.1186/1471-2105-7-10",
        "16403221",
        "1471-2105",
        "BMC bioinformatics",
        "in python.",
    ),
    "pubmed/medline_export.nbib": (
        3,
        "Neilen 2017",
        "10.1016/j.scitotenv.2017.04.075",
        "28441597",
        "1879-1026",
        "The Science of the total environment",
        "conditions.",
    ),
}


def read(text, encoding="utf-8"):
    return source_in(text.encode(encoding), Path("refs.txt")).references


@needs_shared
@pytest.mark.parametrize("name", FIRST_REFERENCES)
def test_each_databases_export_is_read(name):
    references = read_source(SPECIMENS / name).references
    first, (*expected, ending) = references[0], FIRST_REFERENCES[name]
    assert [len(references), first.label, first.doi, first.pmid, first.issn, first.journal] == expected
    assert first.title.endswith(ending)
    assert all(reference.title and reference.year and reference.authors for reference in references)


RIS = """Exported from a library
TYPE of export: full

1.
TY  - JOUR
ZZ  - an unknown tag
  that wraps
TI  - Fictamine for
sleep: a <i>made-up</i> trial &amp; more
AU  - Müller A.B.
DO  - doi:10.1000/ABC.
SN  - 978-3-16-148410-0 (ISBN); 1234567X (ISSN)
AN  - 12345678
PY  - 2001///
TY  - JOUR
T1  - No ER above or below
UR  - https://pubmed.ncbi.nlm.nih.gov/123/"""


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_ris_survives_text_before_it_wrapped_lines_unknown_tags_and_no_final_er(encoding, line_end):
    first, second = read(RIS.replace("\n", line_end), encoding)
    title = "Fictamine for sleep: a made-up trial & more"
    assert first.study() == Study("Müller 2001", 2001, doi="10.1000/abc", issn="1234-567X", title=title)
    assert (second.title, second.pmid) == ("No ER above or below", "123")


def test_an_accession_number_is_a_pmid_only_in_a_record_from_pubmed():
    (reference,) = read("TY  - JOUR\nAN  - 12345678\nDB  - PubMed\nER  -\n")
    assert reference.pmid == "12345678"


def test_medline_states_design_species_and_retraction():
    (reference,) = read(
        "PMID- 1\nTI  - Fictamine in\n      rats.\nFAU - Fictor, A\nDP  - 2001 Jan\nLID - 10.1000/x [pii]\n"
        "PT  - Randomized Controlled Trial\nPT  - Retracted Publication\nMH  - *Animals/physiology\n"
    )
    assert reference.study() == Study(
        "Fictor 2001", 2001, "rct", "animal", retracted=True, pmid="1", title="Fictamine in rats."
    )


def test_bibtex_is_read_with_its_accents_strings_and_repeated_keys():
    first, second = read(
        '% a comment\n@string{j = "Made-up Journal"}\n'
        '@Article{a, Author = {J{\\"o}rg M{\\"u}ller and Fictor, B}, journal = j, year = 2001,\n'
        " title = {{Fictamine} at 5% \\& 10\\%}, doi = {10.1000/a\\_b}}\n"
        '@article{a, author = {{Sleep and Rest Group}}, title = "Second", date = {2002-03}, pmid = {12}}\n'
    )
    assert first.study() == Study(
        "Müller 2001", 2001, doi="10.1000/a_b", journal="Made-up Journal", title="Fictamine at 5% & 10%"
    )
    assert second.study() == Study("Sleep and Rest Group 2002", 2002, pmid="12", title="Second")


def test_a_broken_bibtex_entry_is_named_by_its_line_and_never_dropped():
    with pytest.raises(BadInput) as caught:
        read("@article{a, title={One}}\n\n@article{b, title={Two,\n@article{c, title={Three}}\n")
    assert [problem.row for problem in caught.value.problems] == [3]


def test_a_paper_is_known_by_doi_pmid_or_title_and_year():
    known = KnownStudies([Study("A 2001", 2001, doi="10.1000/a", pmid="1", title="[Café: a trial].")])
    assert known.find(doi="10.1000/a") == known.find(pmid="1") == "A 2001"
    assert known.find(title="CAFE - A TRIAL", year=2001) == "A 2001"
    assert known.find(title="Café: a trial", year=2002) is None
    assert known.find(title="Café: a trial", year=2001, doi="10.1000/other") is None
    assert known.find() is None


def test_a_taken_name_gets_the_next_free_letter_however_often_it_is_asked_for():
    known = KnownStudies([Study("A 2001"), Study("a 2001B")])
    assert [known.free_id(name) for name in ("A 2001", "A 2001", "B 2001")] == [
        "A 2001c",
        "A 2001c",
        "B 2001",
    ]
