from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from accounts.first_run import setup_token


class Command(BaseCommand):
    help = "Print the link that creates a new site's owner."

    def handle(self, *args: object, **options: object) -> None:
        if not (token := setup_token()):
            raise CommandError("The site has an owner. `changepassword` replaces a lost password.")
        address = settings.SITE_URL or settings.LOCAL_URL
        link = address + reverse("accounts:first-run", args=[token])
        self.stdout.write(f"Create the owner's account at {link}")
