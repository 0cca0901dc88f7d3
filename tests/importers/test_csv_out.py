import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.importers import csv_out


def opened(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_the_file_says_that_it_is_utf8_and_numbers_stay_numbers():
    assert csv_out.write([["Zoë", -1, None]]) == b'\xef\xbb\xbf"Zo\xc3\xab",-1,""\r\n'


@pytest.mark.parametrize("text", ["=1+1", "+1 sword", "-2+3", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"])
def test_text_that_could_be_a_formula_is_marked_as_text(text):
    assert opened(csv_out.write([[text]])) == [[f"'{text}"]]


def test_a_spreadsheet_that_cuts_at_semicolons_finds_no_formula_either():
    assert opened(csv_out.write([["Donna;=1+1"]])) == [["Donna;'=1+1"]]


@pytest.mark.parametrize("text", ["'Tis", "Tracking +2; Old wound -1", 'a "b", c\nd'])
def test_other_text_is_left_alone(text):
    assert opened(csv_out.write([[text]])) == [[text]]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("'=+-@; \t\r\n\",a", max_size=8))
def test_the_guard_comes_off_again(text):
    [[cell]] = opened(csv_out.write([[text]]))

    assert csv_out.unguarded(cell) == text
