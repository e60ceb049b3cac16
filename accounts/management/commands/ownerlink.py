from django.core.management.base import BaseCommand, CommandError

from accounts.first_run import owners_link


class Command(BaseCommand):
    help = "Print the link that creates a new site's owner."

    def handle(self, *args: object, **options: object) -> None:
        if not (link := owners_link()):
            raise CommandError("The site has an owner. If locked out, run `fulda reset-link`.")
        self.stdout.write(link)
