from dashboard.scenes import plane
from dashboard.shell import controls, page

LEAD = "Click anywhere on the plane, then drag C, the conformity: 1 is ordinary, 0 is unlike any sample."

with page("plane", "The plane", LEAD) as settings:
    with controls():
        scene = plane.prepare(settings)
    scene.show()
