from dashboard.pictures.basics import picture as basics
from dashboard.ui.pictures import show_picture
from dashboard.ui.shell import page

with page("basics", basics.TITLE, basics.LEAD) as settings:
    show_picture(basics.draw(settings), settings)
