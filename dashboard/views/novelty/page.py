from dashboard.ui.shell import controls, page
from dashboard.views.novelty import comparison as novelty
from dashboard.views.novelty import methods

LEAD = "Hide a class from training: which method notices it? This comparison is ours, not the papers'."

with page("novelty", "Novelty", LEAD) as settings:
    with controls():
        results = novelty.prepare(settings)
    results.show(settings)
    methods.show(set(results.found.table.method))
