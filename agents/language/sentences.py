"""A request as a row of tokens: names first, then values, then words."""

import re
from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone

from agents.language import values, words
from agents.language.lexicon import Lexicon
from agents.language.names import Names, runs_of
from agents.language.tokens import Token, Value

ENGLISH_QUESTION = re.compile(
    r"\W*(?:(?:did|does|has|is|are|was|were|should|any|anything)|(?:do|have|can) (?:we|i|they))\b",
    re.IGNORECASE,
)
KOREAN_QUESTION = re.compile(
    r"(?:나요|[했됐냈었았있]나|는지|인가요?|[습입합됩]니까|[니냐])\W*$|\?\W*$"
)
POLITE_QUESTION = re.compile(
    r"(?:can|could|would|will) you|please|(?:can|could) (?:we|i) (?:get|have)"
    r"|줄래|줄 ?수|주실|주시|주겠|주세요|줘|부탁",
    re.IGNORECASE,
)
ENGLISH_PAST = re.compile(r"\w{2,}[^e]ed|sent|paid|made|bought|wrote|sold|told", re.IGNORECASE)
# A past tense is a syllable that closes with ㅆ, other than 있 and 겠.
PAST_SYLLABLES = "".join(chr(0xAC00 + 28 * n + 20) for n in range(399))
KOREAN_PAST = re.compile(rf"(?![있겠])[{PAST_SYLLABLES}](?:어|습니다|다|음|네|대|는데|거든)요?\W*$")
SURELY_A_NAME = 0.8


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: list[Token]
    # The types of the records that earlier parts of the request name or make.
    spoken_of: frozenset[str] = frozenset()

    def part(self, first: int, last: int | None = None) -> "Sentence":
        return Sentence(self.text, self.tokens[first:last], self.spoken_of)

    def says(self, *concepts: str) -> bool:
        return any(not token.concepts.isdisjoint(concepts) for token in self.tokens)

    @cached_property
    def words(self) -> str:
        return self.text[self.tokens[0].start : self.tokens[-1].end] if self.tokens else ""

    @cached_property
    def opening(self) -> frozenset[str]:
        return next((token.meanings for token in self.tokens if not token.is_grammar), frozenset())

    @cached_property
    def is_question(self) -> bool:
        """Whether it asks for facts. "Could you send it?" does not."""
        unquoted = values.QUOTED.sub("", self.words)
        if self.says("_asks"):
            return True
        looks_like_one = ENGLISH_QUESTION.match(unquoted) or KOREAN_QUESTION.search(unquoted)
        return bool(looks_like_one) and not POLITE_QUESTION.search(unquoted)

    @cached_property
    def is_a_report(self) -> bool:
        """Whether it ends by telling what has happened: "I quoted them", "견적 보냈어요"."""
        clauses = runs_of(self.tokens, lambda token: token.concepts.isdisjoint({"_and", "_then"}))
        last = clauses[-1] if clauses else []
        verb = next((token for token in last if token.meanings), None)
        has_subject = verb is not None and verb is not last[0]
        in_english = verb and has_subject and ENGLISH_PAST.fullmatch(verb.text.split()[0])
        return bool(in_english or KOREAN_PAST.search(self.words))


def read(text: str, lexicon: Lexicon, names: Names) -> Sentence:
    verbatim = words.longest(values.verbatim(text))
    found = list(values.find(text, timezone.localdate()))
    draft = words.fill_gaps(text, words.longest(found, verbatim), lexicon, guess=False)
    named = words.longest(names.written_in_full(text, draft), verbatim)
    for token in named:
        # "Manager" may be someone's name and a word, too.
        token.concepts = lexicon.english(token.text) if token.records else frozenset()
    tokens = _with_places(text, words.fill_gaps(text, words.longest(found, named), lexicon))
    for token in tokens:
        if "text" in token.values:
            token.records = names.search(token.values["text"].value[:200])
        elif token.text.isdigit() and len(token.text) > 3:
            token.records = names.search(token.text)
    return Sentence(text, _with_likenesses(text, tokens, lexicon, names))


def read_example(text: str, slots: list[Token], lexicon: Lexicon) -> Sentence:
    found = [*values.verbatim(text), *values.find(text, timezone.localdate())]
    return Sentence(text, words.fill_gaps(text, words.longest(found, slots), lexicon))


def _with_places(text: str, tokens: list[Token]) -> list[Token]:
    """The unknown words after an Incoterm, or the name of a port, are its place."""
    joined: list[Token] = []
    for token in tokens:
        term = joined[-1].values.get("incoterm") if joined else None
        is_proper = token.text[0].isupper() and all(c[0] in "=~" for c in token.concepts)
        is_place = token.is_unknown or (is_proper and token.concepts) or "country" in token.values
        is_place = is_place or any(kind.is_place for kind in token.records)
        if term and is_place and not (term.parts and token.text[0].islower()):
            place = f"{term.parts.get('place', '')} {token.text}".strip()
            term = Value(value=term.value, label=f"{term.value} {place}", parts={"place": place})
            start = joined.pop().start
            token = Token(start, token.end, text[start : token.end], values={"incoterm": term})
        joined.append(token)
    return joined


def _with_likenesses(text: str, tokens: list[Token], lexicon: Lexicon, names: Names) -> list[Token]:
    """Read each unknown word as part of a name or as a slip, whichever is likelier."""
    slips = {t: lexicon.misspelt(t.text) for t in [t for t in tokens if t.is_unknown][:30]}
    found = []
    for run in runs_of(tokens, _may_be_misnamed):
        if not any(token.is_unknown for token in run):
            continue
        for name in names.resembling(text, run):
            within = [token for token in run if token.overlaps(name.start, name.end)]
            score = max(candidates[0].score for candidates in name.records.values())
            if any(t.is_unknown and (not slips.get(t) or score >= SURELY_A_NAME) for t in within):
                found.append(name)
    for token, concepts in slips.items():
        token.concepts = concepts
    return sorted(words.longest(tokens, found), key=lambda token: token.start)


def _may_be_misnamed(token: Token) -> bool:
    is_initial = len(token.text) == 1 and token.text.isascii() and token.text.isalpha()
    in_no_glossary = any(concept[0] in "=~" for concept in token.concepts)
    return token.is_unknown or ((is_initial or in_no_glossary) and not token.records)
