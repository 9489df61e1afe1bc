"""English stories in which the last name is the wrong one, and resolvers of their plain text."""

import re

NAMES = ["Ann", "Bob", "Cem", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jon", "Kim", "Lou", "Max"]
PRONOUNS = "he|his|she|her|they|their|xe|xir"


def stories(count=12):
    return "".join(
        f"# document: story{number}\n"
        f"[{NAMES[number % 12]}]a met [{NAMES[number % 12 + 1]}]b .\n"
        f"[He/subj]a lost [his/poss]a keys , and [{NAMES[number % 12 + 1]}]b laughed .\n"
        for number in range(count)
    )


def resolver(pronouns=PRONOUNS):
    """It is right wherever it knows the pronoun."""

    def resolve(text):
        first, *others = (found.span() for found in re.finditer("|".join(NAMES), text))
        known = (found.span() for found in re.finditer(rf"(?i)\b({pronouns})\b", text))
        return [[first, *known], others]

    return resolve
