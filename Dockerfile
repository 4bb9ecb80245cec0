FROM python:3.11-slim AS build
RUN python -m venv /opt/regnal
COPY requirements.txt /source/
RUN /opt/regnal/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN /opt/regnal/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
# For the names in family trees that are drawn for Discord.
RUN apt-get update && apt-get install --yes --no-install-recommends fonts-dejavu-core && rm -r /var/lib/apt/lists
# A new volume takes its owner from this folder.
RUN useradd --uid 10001 regnal && install -d -o regnal -g regnal -m 700 /data /draws
COPY --from=build /opt/regnal /opt/regnal
ENV PATH=/opt/regnal/bin:$PATH REGNAL_HOME=/data REGNAL_DRAW_MARKS=/draws PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data /draws
EXPOSE 8000
CMD ["regnal", "serve", "--host", "0.0.0.0", "--port", "8000"]
