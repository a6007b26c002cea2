"""The live pictures' Python side: read the settings, ask ``core``, and hand the result to ``live``.

A page and a lesson show the same scene. A lesson names the ``parts`` that it needs, and the rest hide.
"""
