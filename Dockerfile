FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/fulda uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.12-slim
RUN useradd --create-home fulda
COPY --from=build /opt/fulda /opt/fulda
COPY manage.py /home/fulda/
ENV PATH=/opt/fulda/bin:$PATH PYTHONUNBUFFERED=1
USER fulda
WORKDIR /home/fulda
EXPOSE 8000
CMD ["gunicorn", "fulda.wsgi", "--bind", "0.0.0.0:8000", "--workers", "2", "--threads", "4"]
