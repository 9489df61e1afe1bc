"""The API for programs: resolve, check and rewrite a text, and keep nothing."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from diens.errors import InputError
from diens.people.findings import Finding, Kind
from diens.resolver.resolver import Resolver
from diens.text.identification import likeliest

MOST_CHARACTERS = 1_000_000


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Annotated[str, Field(max_length=MOST_CHARACTERS)]
    language: str | None = Field(None, description="A code; without it, the text tells.")


class ToResolve(Text):
    pronouns: dict[str, str] = Field({}, description='Who uses what, as {"Sam": "they/them"}.')
    everyone: bool = Field(False, description="Also list those who have no pronoun.")


class ToCheck(Text):
    people: dict[str, str] = Field(description='As {"Sam": "they/them"}.')


class ToRewrite(Text):
    person: str
    pronouns: str = Field(description="Their new set; or `name`, for their name instead.")
    everything: bool = Field(False, description="Also titles, gendered nouns and labels.")
    rename: str = ""


class Span(BaseModel):
    """Offsets count Unicode code points, and the end is exclusive."""

    start: int
    end: int
    text: str


class Pronoun(Span):
    role: str
    confidence: float


class Person(BaseModel):
    name: str | None
    other_names: list[str]
    sets: list[str]
    mentions: list[Span]
    pronouns: list[Pronoun]


class Resolved(BaseModel):
    clusters: list[list[Span]]
    people: list[Person]


class Found(Span):
    kind: Kind
    person: str
    confidence: float
    suggestion: str
    edits: list[Span] = Field(description="Each puts its text in that place.")
    doubt: str
    is_sure: bool


class Checked(BaseModel):
    findings: list[Found]
    judged: dict[str, int] = Field(description="How many pronouns were taken to be each one's.")


class Rewritten(BaseModel):
    text: str
    changed: list[Found]
    left: list[Found]


def resolver_in(resolvers: Mapping[str, Resolver], text: str, code: str | None = None) -> Resolver:
    if code and code not in resolvers:
        raise InputError(f"the model knows only the languages {', '.join(resolvers)}")
    return resolvers[code or likeliest(text, resolvers)]


def found(finding: Finding) -> dict[str, Any]:
    return asdict(finding) | {"edits": [each._asdict() for each in finding.edits]}


def api(resolvers: Mapping[str, Resolver]) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.post("/resolve", response_model=Resolved)
    def resolve(given: ToResolve) -> Any:
        """Who there is, and whose each pronoun is."""
        resolver = resolver_in(resolvers, given.text, given.language)
        return resolver.resolve(
            given.text, pronouns=given.pronouns, everyone=given.everyone
        ).as_dict()

    @router.post("/check", response_model=Checked)
    def check(given: ToCheck) -> Any:
        """What may misgender these people."""
        own = resolver_in(resolvers, given.text, given.language).check(given.text, given.people)
        return {"findings": list(map(found, own)), "judged": own.judged}

    @router.post("/rewrite", response_model=Rewritten)
    def rewrite(given: ToRewrite) -> Any:
        """The text, corrected for one person."""
        resolver = resolver_in(resolvers, given.text, given.language)
        own = resolver.rewrite(**given.model_dump(exclude={"language"}))
        return {"text": own.text, "changed": map(found, own.changed), "left": map(found, own.left)}

    return router
