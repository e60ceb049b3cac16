from umpire.urls import archives, desk, founding, revisions

app_name = "umpire"
urlpatterns = [*founding.patterns, *desk.patterns, *revisions.patterns, *archives.patterns]
