"""What users stored with a release, and the results that it gave there. Never remake these files.

``format-1`` was made by commit a3ee805, ``format-2`` by 91bb8c9 and ``format-3`` by 60248b6. A script played the room's
phones and the students, whose ``progress.json`` is the localStorage of a course at http://localhost/course.html.
"""

import json
from pathlib import Path

FORMAT_1 = Path(__file__).with_name("format-1")
FORMAT_2 = Path(__file__).with_name("format-2")
FORMAT_3 = Path(__file__).with_name("format-3")
RESULTS = json.loads((FORMAT_1 / "results.json").read_text(encoding="utf-8"))
RESULTS_2 = json.loads((FORMAT_2 / "results.json").read_text(encoding="utf-8"))
RESULTS_3 = json.loads((FORMAT_3 / "results.json").read_text(encoding="utf-8"))
