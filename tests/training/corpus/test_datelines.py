import pytest

from leadr_training.corpus.datelines import without_credits

BODY = "A ferry ran aground on Monday."


@pytest.mark.parametrize(
    "opening",
    [
        "(CNN) -- ",
        "(CNN)",
        "Dover, England (CNN)  -- ",
        "Off the Kent coast (CNN) -- ",
        "SAN PEDRO, California (Reuters) – ",
        "(Harbour Weekly) -- ",
        "(Harbour Weekly)",
        "DOVER, England -- ",
        "Editor's note: Ann Lee writes on ships.\n\nA ferry in port.\n\n(CNN) -- ",
        "By Ann Lee PUBLISHED: 09:15 EST, 3 May 2012 | UPDATED: 11:40 EST, 4 May 2012 ",
        "By . Ann Lee . PUBLISHED: . 09:15 EST, 3 May 2012 . | . "
        "UPDATED: . 11:40 EST, 4 May 2012 . ",
        "By\nAnn Lee\n\nPUBLISHED:\n\n09:15 EST, 3 May 2012\n\n|\n\n"
        "UPDATED:\n\n11:40 EST, 4 May 2012\n\n",
        "By . Ann Lee . and Tom Roe . Follow @@annlee . ",
        "By\nAnn Lee for MailOnline\n\n",
        "Last updated at 3:05 PM on 2nd June 2011 . ",
    ],
)
def test_an_opening_goes(opening):
    assert without_credits(opening + BODY) == BODY


@pytest.mark.parametrize(
    "closing",
    [
        "\n\nCNN's Ann K. Lee contributed to this report.",
        " CNN's Ann K. Lee contributed to this report.",
        "\n\nThe opinions expressed in this commentary are solely those of Ann Lee.",
        "\n\nCLICK HERE for a free issue!\n\n© 2011 Harbour Weekly. All rights reserved.",
    ],
)
def test_closing_credits_go(closing):
    assert without_credits(BODY + closing) == BODY


@pytest.mark.parametrize(
    "text",
    [
        "By Monday, the ferry was afloat again.",
        "By 2030, no ferry will burn oil.",
        "Captain Ann Lee -- a veteran of the route -- was on the bridge.",
        "The Maritime Safety Board (MSB) -- a new body -- will report in June.",
        "The Maritime Safety Board (MSB) will report in June.",
        "The ferry sank.\n\nFog contributed to this disaster.",
    ],
)
def test_the_story_itself_stays(text):
    assert without_credits(text) == text
