"""A made-up PubMed, about made-up substances, served by the replay server."""

import re
from xml.sax.saxutils import escape

from tests.support.replay import Answer

RCT, META_ANALYSIS, RETRACTED = "D016449", "D017418", "D016441"
HUMANS, ANIMALS = "Humans", "Animals"


def article_xml(
    pmid,
    title=None,
    abstract="",
    types=(RCT,),
    mesh=(HUMANS,),
    year=2020,
    author=None,
    doi=None,
    links=(),
    agencies=(),
    conflicts="",
    registry_ids=(),
):
    """`links` are (RefType, PMID) pairs. The DOI is 10.5555/<pmid> unless one is given."""
    author = author or "Test" + "".join(chr(ord("a") + int(digit)) for digit in str(pmid))
    title = title or f"Fictamine for made-up fever: the {author} trial"

    def each(template, values):
        return "".join(template.format(escape(value)) for value in values)

    corrections = "".join(
        f'<CommentsCorrections RefType="{kind}"><RefSource>J Fict. 2024;1:1</RefSource>'
        f"<PMID>{other}</PMID></CommentsCorrections>"
        for kind, other in links
    )
    return f"""<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>
<Journal><ISSN IssnType="Print">1234-5679</ISSN><JournalIssue><PubDate><Year>{year}</Year></PubDate>
</JournalIssue><Title>Journal of Fiction</Title></Journal><ArticleTitle>{escape(title)}</ArticleTitle>
<Abstract><AbstractText>{escape(abstract)}</AbstractText></Abstract>
<AuthorList><Author><LastName>{escape(author)}</LastName><ForeName>A</ForeName></Author></AuthorList>
<DataBankList><DataBank><DataBankName>ClinicalTrials.gov</DataBankName><AccessionNumberList>
{each("<AccessionNumber>{}</AccessionNumber>", registry_ids)}</AccessionNumberList></DataBank></DataBankList>
<GrantList>{each("<Grant><Agency>{}</Agency></Grant>", agencies)}</GrantList>
<PublicationTypeList>{each('<PublicationType UI="{}">Type</PublicationType>', types)}</PublicationTypeList>
</Article><CommentsCorrectionsList>{corrections}</CommentsCorrectionsList><MeshHeadingList>
{each("<MeshHeading><DescriptorName>{}</DescriptorName></MeshHeading>", mesh)}</MeshHeadingList>
<CoiStatement>{escape(conflicts)}</CoiStatement></MedlineCitation><PubmedData><ArticleIdList>
<ArticleId IdType="doi">{escape(doi or f"10.5555/{pmid}")}</ArticleId></ArticleIdList></PubmedData>
</PubmedArticle>"""


def search_xml(pmids, total=None):
    ids = "".join(f"<Id>{pmid}</Id>" for pmid in pmids)
    count = len(pmids) if total is None else total
    return f"<eSearchResult><Count>{count}</Count><IdList>{ids}</IdList></eSearchResult>"


def serve_pubmed(replay, articles):
    """Every search but one by DOI finds all of `articles` ({pmid: xml}), which may change later."""

    def search(seen):
        dois = re.findall(r'"([^"]+)"\[aid\]', seen.params["term"])
        hits = [pmid for pmid, xml in articles.items() if not dois or any(f">{doi}<" in xml for doi in dois)]
        start = int(seen.params["retstart"])
        return Answer(search_xml(hits[start : start + int(seen.params["retmax"])], len(hits)))

    def fetch(seen):
        records = "".join(articles.get(pmid, "") for pmid in seen.params["id"].split(","))
        return Answer(f"<PubmedArticleSet>{records}</PubmedArticleSet>")

    def summary(seen):
        pmids = seen.params["id"].split(",")
        missing = {"error": "cannot get document summary"}
        result = {pmid: {"uid": pmid} | ({} if pmid in articles else missing) for pmid in pmids}
        return Answer({"result": {"uids": pmids, **result}})

    replay.on("pubmed/esearch", search)
    replay.on("pubmed/efetch", fetch)
    replay.on("pubmed/esummary", summary)
