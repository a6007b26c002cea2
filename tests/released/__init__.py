"""What users stored with a release, and the results that it gave there. Never remake these files.

``format-1`` was made by commit a3ee805, and ``format-2`` by commit 91bb8c9. In the second, a script played the room's
phones and the student, whose ``progress.json`` is the localStorage of a course at http://localhost/course.html.
"""

import json
from pathlib import Path

FORMAT_1 = Path(__file__).with_name("format-1")
FORMAT_2 = Path(__file__).with_name("format-2")
RESULTS = json.loads((FORMAT_1 / "results.json").read_text(encoding="utf-8"))
RESULTS_2 = json.loads((FORMAT_2 / "results.json").read_text(encoding="utf-8"))
