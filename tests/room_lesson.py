"""A lesson with every kind of step that a room asks."""

CHOICE, NUMBER, WITNESS, NOTHING, OPINION = range(1, 6)
LESSON = """
title = "For a room"
[[step]]
title = "In words"
question = "Why do they disagree?"
choices = ["Conflict", "Chance"]
right = "Chance"
explanation = "Because."
notes = "Whisper."
[[step]]
title = "Typed"
view = "/basics?m1=99,0,1,0,0,0,0&m2=0,99,1,0,0,0,0"
ask = "number"
question = "What is the conflict?"
answer = "conflict"
[[step]]
title = "Witnesses"
ask = "witness"
question = "Who did it?"
classes = ["Ann", "Bo", "Cy"]
[[step]]
title = "Words alone"
text = "Listen."
[[step]]
title = "Opinion"
view = "/?data=iris&c=1"
controls = ["c"]
ask = "opinion"
question = "Whom do you trust?"
choices = ["The first", "The second"]
"""
