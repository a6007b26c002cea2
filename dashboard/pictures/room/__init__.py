"""The teacher's panel of a room. It talks to the routes of ``dashboard.room``."""
