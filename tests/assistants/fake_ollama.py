"""A server on loopback that speaks Ollama's chat API and says what a test tells it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PLAN = {"goal": "如期到職", "constraints": ["到職當天加保"], "work_items": ["核對證件"], "disagreements": []}
RESEARCH = {"known_information": [], "reasonable_inferences": ["可能需要補件"], "items_to_verify": ["確認帳戶"]}
SILENCE = object()


def says(content, done_reason="stop"):
    text = content if isinstance(content, str) else json.dumps(content)
    return 200, json.dumps({"message": {"role": "assistant", "content": text}, "done_reason": done_reason})


class FakeOllama(ThreadingHTTPServer):
    """Gives the `replies` in turn, and after them a good one for whichever agent asks."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies = []
        self.requests = []
        self.stopped = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def prompts(self, role):
        return [m["content"] for request in self.requests for m in request["messages"] if m["role"] == role]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        good = says(PLAN if "goal" in request.get("format", {}).get("properties", {}) else RESEARCH)
        reply = self.server.replies.pop(0) if self.server.replies else good
        if reply is SILENCE:
            self.server.stopped.wait()
            return
        status, body = reply
        self.send_response(status)
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass
