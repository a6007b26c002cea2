"""A teacher's lesson with every kind of step, for the tests of the player."""

EVERY_KIND = """
title = "=Mine </script>"
[[step]]
title = "Welcome"
text = 'Words alone, with $\\theta$.'
notes = "Wait for silence."
[[step]]
title = "Opinion"
ask = "opinion"
question = "Tea or coffee?"
choices = ["Tea", "=Coffee"]
[[step]]
title = "Witness"
ask = "witness"
question = "Which animal?"
classes = ["cat", "dog", "fox"]
[[exercise]]
title = "By hand"
view = "/basics?m1=60,0,0,0,0,0,40&m2=0,50,0,0,0,0,50"
controls = ["masses 1", "masses 2", "product-grid"]
question = "What is the conflict?"
answer = "conflict"
hint = "Multiply."
solution = "It is 0.6 × 0.5."
[[exercise]]
title = "Move it"
view = "/basics?m1=60,0,0,0,0,0,40&m2=0,50,0,0,0,0,50"
controls = ["masses 1", "masses 2", "product-grid"]
question = "Push the conflict above 0.4."
goal = ["conflict > 0.4"]
then = "m1=90,0,0,0,0,0,10"
hint = "Make a witness surer."
solution = "The conflict is {{conflict}}."
"""
