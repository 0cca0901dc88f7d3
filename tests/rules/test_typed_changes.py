"""mypy checks the names and the values that `but` and the `with_…` functions are given."""

import re
import subprocess
import sys
from pathlib import Path

PROGRAM = """
from app.rules.core.negotiation import Negotiation
from app.rules.pilgrims.state import PilgrimsState, with_sheet
from app.rules.state import Seat

def change(seat: Seat, state: PilgrimsState, concession: Negotiation) -> None:
    seat.but(name="El", away=True)
    seat.but(nmae="El")  # call-arg
    seat.but(away="yes")  # arg-type
    seat.updated(is_gm=True)  # call-arg
    seat.but(**{"away": "yes"})  # arg-type
    concession.but(offer=None)  # arg-type
    state.with_own(roll=None).with_play(session=2).with_character("el", retired=True)
    state.with_own(scene=None)  # call-arg
    state.with_play(own=seat)  # arg-type
    state.with_conflict(round="1")  # arg-type
    with_sheet(state, "el", stamina=3)
    with_sheet(state, "el", stamina=None)  # arg-type
"""


def test_a_wrong_field_or_type_is_reported(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(PROGRAM)
    lines = enumerate(PROGRAM.splitlines(), 1)

    checked = subprocess.run(
        [sys.executable, "-m", "mypy", program], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )

    assert set(re.findall(r":(\d+): error: .*\[(.+)\]$", checked.stdout, re.MULTILINE)) == {
        (str(number), line.partition("# ")[2]) for number, line in lines if "# " in line
    }
