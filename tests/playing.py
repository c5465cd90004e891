"""A local server for the built task, and a simulated participant who plays it from what the screen shows."""

import json
import re
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import reference
from scipy.special import expit, logit

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
# Waits for a screen that has not been played yet and can be answered.
NEXT_SCREEN = """async () => {
  for (;;) {
    const node = document.querySelector('[data-task]:not([data-played])');
    if (node?.dataset.task === 'closed' || node?.contains(document.activeElement)) {
      node.dataset.played = '';
      const [left, , right] = [...node.querySelectorAll('.ends > div')].map((end) => end.innerText);
      const slider = node.querySelector('[type=range]')?.value;
      return { task: node.dataset.task, text: node.innerText, left, right, slider };
    }
    await new Promise((wake) => setTimeout(wake));
  }
}"""


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/lib/") and self.server.hosted:
            return self.reply(Path(__file__).with_name("pavlovia_stand_in.js").read_text(), "text/javascript")
        if self.path.startswith("/done"):
            self.server.events.append(self.path)
            return self.reply("<p data-task=closed>Redirected", "text/html")
        return super().do_GET()

    def do_POST(self):
        name = self.path[1:].partition("?")[0]
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if name == "results":
            time.sleep(0.3)  # a redirect that did not wait would now come first
            self.server.uploads.append(body)
        self.server.events.append(name)
        self.reply(json.dumps({"error": "refused"} if name == self.server.refuses else {}), "application/json")

    def reply(self, text, kind):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.hosted, server.refuses, server.events, server.uploads = False, None, [], []
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def set_slider(page, start, rating):
    """By keyboard alone: the page keys move ten steps."""
    tens, ones = divmod(rating - start + 5, 10)
    keys = ["PageUp" if tens > 0 else "PageDown"] * abs(tens) + ["ArrowRight" if ones > 5 else "ArrowLeft"] * abs(
        ones - 5
    )
    if not 0 <= start + 10 * tens <= 100:
        keys = ["End", *["ArrowLeft"] * (100 - rating)] if tens > 0 else ["Home", *["ArrowRight"] * rating]
    for key in keys or ["Space"]:
        page.keyboard.press(key)


def play(page, w_p=1.0, w_s=1.0, averages=False, attentive=True, on_screen=lambda screen: None):
    """Follow WB to the last screen, whose text is returned, or to one for which `on_screen` is true."""
    log_odds = 0.0
    while True:
        screen = page.evaluate(NEXT_SCREEN)
        is_last = on_screen(screen)
        task, text = screen["task"], screen["text"]
        if task == "closed":
            return text
        if task == "id":
            page.keyboard.type("typed id")
        elif task == "comprehension":
            for right in (1, 0, 2):
                for key in ["Space", *["ArrowDown"] * right, "Tab"]:
                    page.keyboard.press(key)
        elif task == "round":
            log_odds = 0.0
        elif task == "attention":
            page.keyboard.press("Space" if not attentive else "Home" if "to the left" in text else "End")
        elif task in ("rating", "closing"):
            in_a, in_b = (
                {c: float(n) for n, c in re.findall(r"([\d.]+)% (\w+)", screen[end])} for end in ("left", "right")
            )
            evidence = {colour: logit(in_a[colour] / (in_a[colour] + in_b[colour])) for colour in in_a}
            if jars := re.search(r"(\d+) of type A", text):
                log_odds = logit(int(jars[1]) / 10)
            if task == "closing":
                beads = [evidence[word] for word in text.split("beads:")[1].split()[:5]]
                average = (expit(log_odds) + sum(s > 0 for s in beads) / 5) / 2
                log_odds = logit(average) if averages else log_odds + sum(beads)
            elif bead := re.search(r"of \d+ is (\w+)", text):
                log_odds = reference.F(log_odds, w_p) + reference.F(evidence[bead[1]], w_s)
            set_slider(page, int(screen["slider"]), round(100 * expit(-log_odds)))
        page.keyboard.press("Enter")
        if is_last:
            return text
