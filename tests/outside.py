"""A corpus small enough to score in one's head, and commands for the outside system."""

import shlex
import sys
from pathlib import Path

# Linking to the latest name gets three of the four pronouns right: not `haar`.
CORPUS = """# document: one
# genre: news
@Jan [Jan/per]j komt .
[Hij/subj]j zoekt [zijn/poss]j fiets/n .
# document: two
[Eva/per]e komt .
[Zij/subj]e lacht .
[Tom/per]t ziet [haar/obj]e .
"""


def command(mode):
    program = Path(__file__).with_name("outside_system.py")
    return shlex.join([sys.executable, str(program), mode]) + " {input} {output}"
