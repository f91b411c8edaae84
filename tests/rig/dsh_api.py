"""The HTTP calls that DSH's own page makes."""

import json
import urllib.request
import uuid
from http.cookiejar import CookieJar

DEADLINE_SECONDS = 60


class DshApi:
    def __init__(self, url):
        self.origin = url.partition("/?")[0]
        jar = CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(jar)
        )
        self._opener.open(url, timeout=DEADLINE_SECONDS).close()  # trades the token for a cookie
        self.cookie = "; ".join(f"{cookie.name}={cookie.value}" for cookie in jar)

    def call(self, method, **request):
        payload = {"args": {"request": request}}
        envelope = {"type": "client-request", "rpcId": uuid.uuid4().hex, "method": method, "payload": payload}
        post = urllib.request.Request(
            f"{self.origin}/api/{method}", json.dumps(envelope).encode(), {"content-type": "application/json"}
        )
        with self._opener.open(post, timeout=DEADLINE_SECONDS) as response:
            result = json.load(response)["result"]
        assert result["ok"], f"{method}: {result['error']}"
        return result.get("value")

    def new_session(self, folder):
        workspace = self.call("workspace/create", path=str(folder))["workspace"]
        return self.call("session/create", workspaceId=workspace["workspaceId"])["sessionId"]

    def prompt(self, session, text, *more_content):
        content = [{"type": "text", "text": text}, *more_content]
        self.call(
            "session/prompt", requestId=str(uuid.uuid4()), sessionId=session, mode="queue", content=content
        )

    def cancel(self, session):
        self.call("session/cancel", sessionId=session)
