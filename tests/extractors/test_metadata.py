import pytest

from tests.extractors.extracting import extract
from tests.typeset import BOLD, LEFT, REGULAR, Paper, prose

TITLE = "Slow cooling of layered oxide films under strain"
CC = "https://creativecommons.org/"


def title_page(*notices):
    paper = Paper()
    paper.text(110, TITLE, size=18, font=BOLD, right=320)
    name, mark = (REGULAR, 12), (REGULAR, 8, 4)
    paper.runs(LEFT, 165, ("Ada Quill", *name), ("1,*", *mark), (" and Jan van Dyk", *name), ("b", *mark))
    paper.text(185, "1 Department of Milling, Mill University", size=8)
    y = paper.body(220, 250) + 40
    for notice in notices:
        y = paper.text(y, notice, size=8) + 12
    return paper


def metadata(*notices):
    return extract(title_page(*notices)).metadata


def test_a_paper_that_says_nothing_more_has_only_title_and_authors():
    assert metadata().model_dump(exclude_defaults=True) == {
        "title": TITLE,
        "authors": ["Ada Quill", "Jan van Dyk"],
        "pages": 1,
    }


def test_a_list_of_authors_is_never_given_in_part():
    paper = Paper()
    paper.text(110, TITLE, size=18, font=BOLD)
    paper.text(140, "Ada Quill, Bo Reed, and the others of the mill", size=12)
    paper.body(220)
    names = "".join(f"<rdf:li>{name}</rdf:li>" for name in ["Ada Quill", "Bo Reed", "the others of the mill"])
    paper.document.set_xml_metadata(f"<dc:creator><rdf:Seq>{names}</rdf:Seq></dc:creator>")
    assert extract(paper).metadata.authors is None


def test_a_section_heading_is_not_taken_for_a_title_that_does_not_stand_out():
    paper = Paper()
    paper.lines(200, 110, [TITLE])
    paper.body(paper.lines(LEFT, paper.body(150, 200) + 20, ["Materials and their growth"], font=BOLD))
    assert extract(paper).metadata.title is None


def test_a_title_in_the_size_of_the_text_is_known_by_the_names_under_it():
    paper = Paper()
    paper.lines(200, 110, [TITLE], font=BOLD)
    paper.lines(220, 130, ["Ada Quill and Jan van Dyk"], size=9)
    paper.body(220, 250)
    assert extract(paper).metadata.title == TITLE


def test_an_address_in_the_titles_size_is_not_its_next_line():
    paper = Paper()
    paper.lines(200, 110, [TITLE], size=12, font=BOLD)
    paper.lines(220, 136, ["Ada Quill", "Mill University", "ada@mill.example"], size=12)
    paper.body(220, 250, size=9)
    assert extract(paper).metadata.title == TITLE


def test_a_larger_masthead_is_not_the_title():
    paper = title_page("Annals of Fine Milling 12 (2020) 1–9")
    paper.lines(LEFT, 60, ["Annals of Fine Milling"], size=24)
    assert extract(paper).metadata.title == TITLE


def test_file_properties_that_the_page_does_not_bear_out_are_ignored():
    paper = title_page()
    paper.document.set_metadata(
        {"title": "Microsoft Word - final draft.docx", "author": "Print Shop, Night Shift"}
    )
    assert extract(paper).metadata == metadata()


@pytest.mark.parametrize(
    ("notice", "doi"),
    [
        ("https://doi.org/10.5555/mill.2020.17.", "10.5555/mill.2020.17"),
        ("Digital Object Identifier 10.5555/S0140-6736(20)30183-5", "10.5555/S0140-6736(20)30183-5"),
        ("Citation: Quill A et al. (2020) Slow cooling. Mill 3: e1. doi:10.5555/mill.1", "10.5555/mill.1"),
        ("Data are available from Dryad, doi:10.5555/dryad.12", None),
        ("[1] B. Other, Mill 2, 14 (2019), doi:10.5555/other.2", None),
        (f"{prose(60)} It was first grown by others (doi:10.5555/other.2).", None),
        ("https://doi.org/10.1145/nnnnnnn.nnnnnnn", None),
    ],
)
def test_the_doi_is_the_papers_own(notice, doi):
    assert metadata(notice).doi == doi


@pytest.mark.parametrize(
    ("notice", "published"),
    [
        ("Received 3 December 2019; published 5 March 2020", "2020-03-05"),
        ("Available online March 5, 2020", "2020-03-05"),
        ("Date of publication March 2020", "2020-03"),
        ("Published: 05.03.2020", "2020"),
        ("© 2020 The Authors", "2020"),
        ("Received 3 December 2019", None),
        ("Downloaded on 5 March 2020", None),
        ("Published 31 February 2020", None),
    ],
)
def test_the_date_is_as_precise_as_printed(notice, published):
    assert metadata(notice).published == published


@pytest.mark.parametrize(
    ("notice", "licence"),
    [
        ("This article is licensed under a Creative Commons Attribution 4.0 License.", "licenses/by/4.0/"),
        ("Open access under the Creative Commons Attribution License.", "licenses/by/"),
        ("Open access under CC BY-NC-ND 4.0.", "licenses/by-nc-nd/4.0/"),
        (
            "Under the Creative Commons Attribution-NonCommercial-ShareAlike 3.0 licence.",
            "licenses/by-nc-sa/3.0/",
        ),
        (
            "Under the Creative Commons Attribution Non Commercial (CC BY-NC 4.0) license.",
            "licenses/by-nc/4.0/",
        ),
        (f"Under a Creative Commons Attribution License ({CC}licenses/by-nc/4.0/).", "licenses/by-nc/4.0/"),
        (f"Under CC BY 4.0. The waiver at {CC}publicdomain/zero/1.0/ applies to data.", "licenses/by/4.0/"),
        ("The work is made available under the Creative Commons CC0 dedication.", "publicdomain/zero/1.0/"),
        (f"Under CC BY-NC 4.0 ({CC}licenses/by-nd/4.0/).", None),
        ("The data are available under CC BY 4.0.", None),
        ("All rights reserved.", None),
    ],
)
def test_the_licence(notice, licence):
    assert metadata(notice).licence == (licence and CC + licence)


def test_the_licence_of_a_borrowed_figure_is_not_the_papers():
    paper = title_page()
    paper.new_page().figure_page("Figure 1. A cell. This work is distributed under CC BY 4.0.")
    extraction = extract(paper)
    assert extraction.metadata.licence is None


def test_a_supplement_says_so_at_its_top():
    paper = title_page()
    paper.lines(LEFT, 70, ["Supporting Information"], size=20)
    found = extract(paper).metadata
    assert (found.supplement, found.title) == (True, TITLE)
    assert not metadata("Supporting Information").supplement
