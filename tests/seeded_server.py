"""`concede` with seeded dice: python -m tests.seeded_server SEED serve …

A command's dice, and the ids that it makes, depend on the seed and on its place in its campaign's log alone.
So other tests on the same server do not change them, and a restart does not make an id a second time.
The ids of campaigns and seats stay random.
"""

import sys
from random import Random

from app.campaigns import commands
from app.cli import main
from app.rules.engine.deciding import decide

if __name__ == "__main__":
    seed = sys.argv.pop(1)

    def decide_with_seeded_dice(state, actor, command, _dice):
        return decide(state, actor, command, Random(f"{seed} {state.seq}"))

    commands.decide = decide_with_seeded_dice
    main()
