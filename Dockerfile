FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/fulda UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
WORKDIR /src
# The libraries first, so that an upgrade which keeps them downloads nothing.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra discord --extra dcs --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra discord --extra dcs --no-editable

FROM python:3.12-slim
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home fulda && install --directory --owner fulda --group fulda --mode 700 /data
COPY --from=build /opt/fulda /opt/fulda
COPY --chown=fulda manage.py /home/fulda/
ENV PATH=/opt/fulda/bin:$PATH PYTHONUNBUFFERED=1 FULDA_DATA=/data
USER fulda
WORKDIR /home/fulda
EXPOSE 8000
# On its own, the image is the embedded server. docker-compose.yml gives it other commands.
CMD ["fulda", "serve", "--host", "0.0.0.0"]
