from notices.models import MailServer


def is_set_up() -> bool:
    return bool(MailServer.current().host)
