"""Django's sessions in the database, but read with a prepared query, since every request does."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.prepared import Blank, prepared


class SessionStore(db.SessionStore):
    """The class's name is part of what signs a stored session."""

    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        # PostgreSQL refuses text with a NUL in it, and a cookie can hold one.
        for session in _session(key) if key.isalnum() else ():
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None


@prepared
def _session(key: Blank) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)
