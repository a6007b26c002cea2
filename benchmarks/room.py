"""Two hundred light phones on localhost, beside the teacher's real browser.

Each phone loads the page, polls as the page does, and votes at a random moment within ten seconds. One in five then
sends its vote again, and one in five changes it. The teacher drags C all the while.
"""

import json
import os
import random
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks import parser, rows
from benchmarks.interaction import dragging
from benchmarks.tables import header, verdict, within
from benchmarks.timing import measured
from dashboard.lesson_reader.files import FOLDER_VARIABLE
from tests.browser.rig import chromium, serve, settle
from tests.room_lesson import LESSON, OPINION

PHONES, VOTING_SECONDS, POLL_SECONDS = 200, 10, 1.5
DRAGS = 25  # these last about as long as the vote

WATCH_COUNT = """(count) => {
    window.counts = [];
    const note = () => {
        const shown = parseInt(count.textContent);
        requestAnimationFrame(() => counts.push([shown, Date.now() / 1000]));
    };
    new MutationObserver(note).observe(count, {childList: true, characterData: true, subtree: true});
}"""


def phone(address, number, start, done):
    """Returns when its first vote was sent, and its last choice."""
    chance, link = random.Random(number), urlsplit(address)
    headers = {"content-type": "application/json"}
    with closing(HTTPConnection(link.netloc, timeout=30)) as connection:

        def call(path, body=None):
            connection.request("POST" if body else "GET", link.path + path, body and json.dumps(body), headers)
            response = connection.getresponse()
            content = response.read()
            if response.status != 200:
                raise RuntimeError(f"Phone {number} was refused: {content.decode()}")
            if cookie := response.getheader("set-cookie"):
                headers["cookie"] = cookie.split(";")[0]
            return content

        time.sleep(chance.uniform(0, POLL_SECONDS))
        call("")
        votes_at = start + chance.uniform(0, VOTING_SECONDS)
        while time.time() < votes_at:
            call("/state")
            time.sleep(max(0, min(POLL_SECONDS, votes_at - time.time())))
        vote = {"ballot": json.loads(call("/state"))["ballot"], "answer": chance.randrange(2), "serial": 1}
        sent = time.time()
        call("/answer", vote)
        if number % 5 == 1:
            vote = {**vote, "answer": 1 - vote["answer"], "serial": 2}
        if number % 5 < 2:
            call("/answer", vote)
        while not done.wait(POLL_SECONDS):
            call("/state")
    return sent, vote["answer"]


def drags(page, repeats):
    (times,) = measured([dragging(page, "c-slider", "intervals")], repeats)
    page.mouse.up()
    return times


def measure(page, count, repeats):
    alone = drags(page, repeats)
    page.get_by_role("button", name="Open a room").click()
    address = page.get_by_test_id("room-address").inner_text()
    page.get_by_role("button", name="Put away").click()
    page.get_by_test_id("room-count").evaluate(WATCH_COUNT)
    start, done = time.time() + 2, threading.Event()
    with ThreadPoolExecutor(count) as pool:
        phones = [pool.submit(phone, address, number, start, done) for number in range(count)]
        try:
            page.wait_for_timeout(1000 * max(0, start - time.time()))
            crowded = drags(page, repeats)
            page.wait_for_timeout(1000 * max(0, start + VOTING_SECONDS + 3 - time.time()))
        finally:
            done.set()
    sent, choices = zip(*(future.result() for future in phones), strict=True)
    counts = page.evaluate("counts")
    for stage in ("Close the vote", "Show the split"):
        page.get_by_role("button", name=stage).click()
    page.get_by_test_id("room-split").wait_for()
    split = [int(text.split()[0]) for text in page.get_by_test_id("room-split").locator("b").all_inner_texts()]
    cast = [choices.count(0), choices.count(1)]
    print(f"{count} phones voted within {max(sent) - min(sent):.1f} s")
    print(f"Cast {cast}, on screen {split} (target, none lost or doubled: {verdict(split == cast)})")
    delays = [
        min((at for shown, at in counts if shown >= rank), default=float("inf")) - moment
        for rank, moment in enumerate(sorted(sent), 1)
    ]
    print(f"From a vote to its count on screen: median {statistics.median(delays):.2f} s,", end=" ")
    print(f"at most {max(delays):.2f} s (target 1 s: {verdict(max(delays) <= 1)})")
    header(ours="During the vote", peer="With no room")
    within("The teacher's drag", crowded, alone, 2)


def main():
    options = parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "room.toml").write_text(LESSON, encoding="utf-8")
        with serve(env={**os.environ, FOLDER_VARIABLE: folder}) as (url, _), chromium() as browser:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"{url}/lessons?lesson=room&step={OPINION}")
            settle(page)
            measure(page, rows(PHONES, options), 1 if options.smoke else DRAGS)


if __name__ == "__main__":
    main()
