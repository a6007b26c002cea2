"""What users stored with a release, and the results that it gave there. Never remake these files.

``format-1`` was made by commit a3ee805.
"""

import json
from pathlib import Path

FORMAT_1 = Path(__file__).with_name("format-1")
RESULTS = json.loads((FORMAT_1 / "results.json").read_text(encoding="utf-8"))
