"""Reading a table's pages as a person would: by their words and their tables."""

import html
import re

import httpx


def ask(seat, path, language="en", **query):
    headers = {"Accept-Language": language}
    address = httpx.URL(f"/t/{seat.table}/{path}").copy_merge_params(query)
    return seat.http.get(address, headers=headers)


def read(seat, path, language="en", **query):
    return ask(seat, path, language, **query).raise_for_status().text


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split()).replace(" ,", ",")


def rows(page, section):
    """The cells of the table in the section of this id, less its heading."""
    table = page.partition(f'id="{section}"')[2].partition("</thead>")[2].partition("</table>")[0]
    found = re.findall(r"<tr>(.*?)</tr>", table, re.DOTALL)
    return [list(map(words, re.findall(r"<t[hd].*?</t[hd]>", row, re.DOTALL))) for row in found]


def ids(gm):
    """Of the characters, their items and the contexts, by name."""
    view = gm.get()
    items = [item for each in view["characters"] for item in each["items"]]
    named = [*view["characters"], *items, *view.get("context_items", ())]
    return {each["name"]: each["id"] for each in named}
