"""What a view does with a valid request: the names that it reads, and the forms that it binds."""

from contextlib import contextmanager
from unittest.mock import patch

from django.forms import BaseForm, FileField, ValidationError
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict


class Watch:
    def __init__(self):
        self.read, self.forms, self.fields = [], [], {}

    def read_from(self, data):
        """These include fields that no page offers."""
        return [name for source, name in self.read if source is data]

    def owner_of(self, name):
        """The form that declares a field, which for an inherited one is the base."""
        if name not in self.fields:
            return None
        form, own_name = self.fields[name]
        bases = reversed(type(form).__mro__)
        return next((b for b in bases if own_name in getattr(b, "declared_fields", ())), type(form))

    def takes(self, call, part, name):
        """Whether a form's field takes the value. None if there is more to it than that."""
        if part not in ("query", "fields") or name not in self.fields:
            return None
        form, own_name = self.fields[name]
        field = form.fields[own_name]
        if field.widget.is_hidden or isinstance(field, FileField):
            return None
        texts = [value for value in getattr(call, part)[name] if isinstance(value, str)]
        try:
            field.clean(field.widget.value_from_datadict(MultiValueDict({name: texts}), {}, name))
        except ValidationError:
            return False
        except Exception:  # which the request will show
            return None
        return True


@contextmanager
def watching():
    watch = Watch()

    def noting(method):
        def read(data, name, *more):
            watch.read.append((data, name))
            return method(data, name, *more)

        return patch.object(QueryDict, method.__name__, read)

    def clean(form, full_clean=BaseForm.full_clean):
        full_clean(form)
        if form.is_bound and not form.errors:
            watch.forms.append(form)
            watch.fields |= {form.add_prefix(name): (form, name) for name in form.fields}

    with (
        noting(QueryDict.__getitem__),
        noting(QueryDict.getlist),
        patch.object(BaseForm, "full_clean", clean),
    ):
        yield watch
