"""Whether a sentence leans on the text around it, judged by its wording alone."""

import re

from leadr.words import plain_typography


def _any_of(phrases: str) -> str:
    """A pattern for any of some comma-separated phrases, each of which is a pattern itself."""
    return "(?:" + "|".join(" ".join(phrase.split()) for phrase in phrases.split(",")) + ")"


_CONNECTIVE = _any_of("""
    accordingly, additionally, after all, afterwards?, again, all the same, also, alternatively,
    and, another, anyway, as a consequence(?! of), as a result(?! of), as an example, as before,
    as such, at the same time, besides, but, by comparison, by contrast, consequently, conversely,
    either way, else, equally, even so, finally, for example, for instance, for one thing,
    furthermore, hence, here(?!\\W+we\\b), however, if not, if so, in addition(?! to), in any case,
    in comparison(?! to| with), in contrast(?! to| with), in either case, in fact, in other words,
    in particular, in short, in turn, indeed, instead(?! of), lastly, likewise, meanwhile,
    more importantly, more precisely, more specifically, moreover, namely, nevertheless,
    nonetheless, nor, note also, on the contrary, on the other hand, or, others?, otherwise,
    put differently, put another way, secondly, similarly, so(?! far| long as), specifically,
    subsequently, that said, the (?:other|remaining|rest|same|second|third|latter|former), then,
    thereafter, therefore, thirdly, thus, unfortunately, fortunately, luckily, whereas,
    which(?!.*\\?), yet, e\\.g, i\\.e, doing so, to do so, the reason (?:is|was)
""")
# These are connectives only before a comma: "Second, ..." but not "Second homes are ...".
_CONNECTIVE_BEFORE_COMMA = _any_of("""
    actually, first, firstly, fourth, further, great, last, later, next, no, now, of course, okay,
    plus, rather, regardless, second, still, third, well, worse, yes
""")
_PRONOUN = _any_of("he, her, his, it, its, she, their, they, both(?! \\w+(?: \\w+)? and\\b)")
_DEMONSTRATIVE = _any_of("this, these, those(?! who| of us), such(?! as)")
# "This guide explains ..." and "this year" point at the text itself and the present.
_SELF_EVIDENT = _any_of("""
    article, blog, book, chapter, codelab, course, crate, days, doc, document, documentation, essay,
    guide, handbook, kep, lesson, library, manual, memo, month, morning, note, package, page, paper,
    pep, post, project, proposal, readme, report, repo, repository, rfc, section, series,
    specification, study, survey, talk, thesis, topic, tutorial, week, weekend, work, year
""")
_NOT_ITSELF = rf"(?! (?:(?:short|brief|design|technical|research) )?{_SELF_EVIDENT}\b)"
_POINTER = rf"{_DEMONSTRATIVE}\b{_NOT_ITSELF}"
_PREPOSITION = _any_of("""
    after, at, because of, before, beyond, by, despite, due to, during, for, from, given, in, like,
    of, on, since, through, to, under, unlike, until, using, with, without
""")
_OPENS_BY_REFERRING = re.compile(
    _any_of(f"""
        {_CONNECTIVE}(?![\\w-]), {_CONNECTIVE_BEFORE_COMMA}\\x2c, {_PRONOUN}(?![\\w-]), {_POINTER},
        that\\b, {_PREPOSITION} (?:that|them|then|which|both)\\b,
        (?:all|any|each|either|many|most|much|neither|none|one|some) of (?:it|that|them)\\b,
        (?:although|as|because|if|once|since|though|when|while) (?:they|he|she|its|their|that)\\b
    """)
)
# "To avoid this, ...", "One such case ...", "The reason for this is ...".
_EARLY_POINTER = re.compile(rf"(?:[\w'-]+,? ){{1,4}}{_POINTER}(?![\w ]{{0,20}}:$)")
_LATE_CONNECTIVE = re.compile(
    r"[^;:]{0,60}?, (?:however|though|therefore|on the other hand|in turn|by contrast)[,.]"
    r"|.*, (?:however|though|for example|for instance)\.$"
    r"|.*\bthe (?:latter\b|former(?:[,.;]| (?:is|are|was|were|has|have|can)\b))"
    r'|.*," (?:he|she|they) \w+'
)
# "It is hard to ..." and "It turns out that ..." have an "it" that stands for nothing.
_EMPTY_IT = re.compile(
    r"it(?:'s| is| was| (?:can|may|might|would|will) be)(?: not| often| \w+ly| very)? "
    + _any_of("""
        best, better, clear, common, convenient, crucial, difficult, easier, easy, essential,
        a good idea, hard, helpful, important, impossible, likely, natural, necessary, possible,
        recommended, safe, tempting, time, true, unlikely, useful, well known, wise
    """)
    + r" (?:to|that|for)\b|it (?:turns out|seems that|is worth \w+ing)\b"
)
_POINTS_ELSEWHERE = re.compile(
    r"^(?:see|refer to)\b|\b(?:"
    r"the (?:following|preceding|aforementioned)\b(?! (?:day|week|month|year|season))"
    r"|as follows|what follows|like (?:this|so)(?=\W*$)"
    # Not "version 5 and above", nor "below sea level".
    r"|(?<!and )(?<!or )(?:above|below)"
    r"(?! (?:the|an?|its|their|that|which|all|zero|average|sea|ground|freezing)\b| [\d$£€])"
    r"|(?:previous|next|last|earlier|later) (?:section|chapter|example|step|paragraph|listing)s?"
    r"|as (?:\w+ ){0,2}(?:mentioned|noted|discussed|saw|seen|shown|described)"
    r"|(?:mentioned|discussed|described|saw|see|explain) (?:earlier|before|later|previously)"
    r"|(?:figure|fig\.|table|listing|equation|eq\.|algorithm|appendix|chapter|section) \(?\d+"
    r"|(?:click|shown|listed|found|available|see|described) here"
    r"|(?:shown|pictured) (?:on|at|to) the (?:left|right)"
    r")\b"
)
_LEADING_MARKS = re.compile(r"[\W_]*")
# An acronym is not the pronoun that it spells: "IT budgets grew."
_ACRONYM = re.compile(r"[A-Z]{2,}\b")


def refers_back(text: str) -> bool:
    """Whether a sentence needs the one before it: "This means ...", "However, ...", "They ..."."""
    opening = _LEADING_MARKS.sub("", plain_typography(text[:400]), count=1)
    wording = opening.lower()
    if _EMPTY_IT.match(wording):
        return False
    return bool(
        (_OPENS_BY_REFERRING.match(wording) and not _ACRONYM.match(opening))
        or _EARLY_POINTER.match(wording)
        or _LATE_CONNECTIVE.match(wording)
    )


def points_elsewhere(text: str) -> bool:
    """Whether a sentence points at something that a summary lacks: "the table below"."""
    return bool(_POINTS_ELSEWHERE.search(text.lower()))
