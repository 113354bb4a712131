FROM python:3.12-slim

RUN pip install --no-cache-dir uv && useradd --create-home staffroom
COPY . /source
RUN UV_PROJECT_ENVIRONMENT=/opt/staffroom uv sync --project /source --locked --no-dev --no-editable --no-cache

USER staffroom
WORKDIR /home/staffroom
RUN mkdir .cache
ENV PATH=/opt/staffroom/bin:$PATH STAFFROOM_LOG_FORMAT=json STAFFROOM_LOG_LEVEL=INFO
EXPOSE 8000
ENTRYPOINT ["staffroom"]
CMD ["serve", "web", "--host", "0.0.0.0"]
