import socket
import threading

import pytest
import uvicorn
from scripted import scripted

from diens.web.app import make_app

ENGLISH = {"she": "Sam", "her": {"Sam": 0.6, "Kim": 0.39}, "hers": "her", "he": "Tom"}


@pytest.fixture(scope="module")
def address():
    resolvers = {"en": scripted("en", **ENGLISH), "nl": scripted("nl", zij="Sam")}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(make_app(resolvers), log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()
