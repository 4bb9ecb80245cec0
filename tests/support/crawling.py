"""Finding every kind of page from the site's links and routes, so that a new page is tested without being listed."""

import re
from collections import Counter
from html import unescape
from urllib.parse import urlsplit

from api.app import all_routers
from api.web.routes import PageRouter


def shape_of(address):
    """Addresses that differ only in an id, a query or the action of a form have the same shape."""
    return re.sub(r"/do/.+|(?<=/)[0-9]+", "*", urlsplit(address).path)


def _routed(root):
    """Every page of a campaign, with 1 for each number. Some have no link, such as the results of a search."""
    routes = (route for router in all_routers() if isinstance(router, PageRouter) for route in router.routes)
    paths = (re.sub(r"{\w+:number}", "1", route.path) for route in routes if "GET" in route.methods)
    return [address for path in paths if "{" not in (address := path.replace("/c/{campaign}", root))]


def _links(html, root):
    """Those that stay in this campaign, or lead to a page that the whole server shares."""
    for link in map(unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', html)):
        if re.match(rf"{root}(/|\?|$)", link) or not link.startswith(("//", "/c/", "/api/", "/discord/")):
            yield link


def crawl(client, campaign, headers, thorough=False):
    """The first page of each shape, by its address. A thorough crawl takes several of each, and every action's form."""
    root = f"/c/{campaign}"
    linked, routed, asked, taken, pages = ["/", root], _routed(root), set(), Counter(), {}
    while linked or routed:
        was_linked = bool(linked)
        address = (linked or routed).pop(0)
        is_form = "/do/" in address
        shape = urlsplit(address).path if thorough and is_form else shape_of(address)
        most = 4 if thorough and was_linked and not is_form else 1
        if address in asked or taken[shape] >= most:
            continue
        asked.add(address)
        taken[shape] += 1
        reply = client.get(address, headers=headers, follow_redirects=False)
        if reply.is_redirect:  # the client would follow it without the cookie
            reply = client.get(reply.headers["location"], headers=headers)
        assert reply.status_code == 200 if was_linked else reply.status_code < 500, address
        if reply.status_code == 200 and reply.headers["content-type"].startswith("text/html"):
            pages[address] = reply
            linked += _links(reply.text, root)
        else:
            taken[shape] = most
    return pages


def markup_of(html):
    """The kinds of element on a page: each tag, with its classes, its type and its role."""
    tags = re.findall(r"<([a-z][a-z0-9]*)([^<>]*)>", html)
    return {(tag, *re.findall(r' (?:class|type|role)="([^"]*)', attributes)) for tag, attributes in tags}


def most_varied(pages):
    """The keys of some pages that together have all the kinds of element. Those that add the most come first."""
    left, chosen = {key: markup_of(reply.text) for key, reply in pages.items()}, []
    while any(left.values()):
        chosen.append(max(left, key=lambda key: len(left[key])))
        covered = left.pop(chosen[-1])
        left = {key: markup - covered for key, markup in left.items()}
    return chosen
