import pytest
from serving import Server, chromium, open_page


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(typing_model):
    with Server(typing_model) as server:
        yield server


@pytest.fixture(scope="session")
def starter_server():
    from model.tables import STARTER

    with Server(STARTER) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens pages as new visitors. None of them may throw, or ask another host for anything."""
    pages, faults = [], []

    def opened(url=server.url, prepare=lambda page: None, **context):
        def watch(page):
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda message: "[shiny] Error" in message.text and faults.append(message.text))
            page.on("request", lambda sent: sent.url.startswith((url, "data:", "blob:")) or faults.append(sent.url))
            prepare(page)

        pages.append(open_page(browser, url, watch, **context))
        pages[-1].focus("#editor")
        return pages[-1]

    yield opened
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture
def page(visit):
    return visit()
