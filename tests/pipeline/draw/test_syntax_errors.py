"""A template that cannot be read says why in a designer's words, and never in Jinja's."""

import pytest

from tests.helpers import deck, validate

CAUSES = {
    "{{ 1 + }}": "it ends too soon",
    "{{ card.name | }}": "it ends too soon",
    "{% if %}x{% endif %}": "it ends too soon",
    "{{ card.name": "a {{ is never closed",
    "{% if card.name": "a {% is never closed",
    "50{% <b>": "a {% is never closed",
    "{{ w }} {#2}": "a {# is never closed",
    "{% if card.name %}x": "a {% if %} is never ended",
    "{% endif %}": "'endif' is out of place after {%",
    "{{ 'a }}": "a quote is never closed",
    "{{ (1 }}": "a ')' is missing",
    "{{ w 1 }}": "a number is out of place",
    "{{ w 'a' }}": "a text in quotes is out of place",
    "{{ w h }}": "'h' is out of place",
    "{{ w ? h }}": "'?' is out of place",
    "{{ card. }}": "a name must follow the dot",
}


def faults(*texts):
    layout = "".join(f'[[front]]\ntype = "text"\ntext = "{text}"\n' for text in texts)
    return validate(deck("name\nA\n", layout=layout)).found("bad-layout")


def test_each_cause_is_one_plain_sentence():
    assert [each["message"].partition("cannot be read: ")[2] for each in faults(*CAUSES)] == [
        f"{cause}." for cause in CAUSES.values()
    ]


@pytest.mark.parametrize("signs", ["{#", "{%"])
def test_the_hint_for_printing_a_templates_own_signs_works(signs):
    assert faults(faults("{{ w }}" + signs + " 2")[0]["hint"].partition("write ")[2]) == []
